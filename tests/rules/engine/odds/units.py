"""Units for the tests of the odds, written as in the army file."""

from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.stand import build_stand
from tests.helpers import read


def fighter(unit=None, /, **state):
    """Humans, unless `unit` says otherwise. `state` is the rest of a Fighter's fields."""
    (design,) = read({"race": "Human", **(unit or {})}).units
    return Fighter(build_stand(design, book()), **state)


def hero(**fields):
    return {"kind": "character", **fields}


def with_traits(*traits):
    return {"traits": traits}


def mean_wounds(dice, to_hit, to_wound):
    """By the scores needed. A score of 7 cannot be rolled."""
    return dice * (7 - to_hit) * (7 - to_wound) / 36
