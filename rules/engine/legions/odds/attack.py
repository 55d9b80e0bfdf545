"""What one side rolls, and the steps after a hit, which melee and shooting share."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.legions.odds.dice import (
    ALWAYS,
    NEVER,
    NOTHING,
    Distribution,
    Modifier,
    Roll,
    add,
    compounded,
    mean,
    one_try,
    score_against,
)
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.messages import Message, Text

TO_HIT = Message("To hit")
TO_WOUND = Message("To wound")
UNSTEADY = Modifier(Message("Unsteady"), -1)
_ONE_WOUND: Distribution = (0.0, 1.0)


class Attack(NamedTuple):
    """What one side rolls, and what comes of it."""

    dice_sources: Sequence[Modifier]
    rolls: Sequence[Roll]
    wounds: Distribution
    notes: Sequence[Text] = ()

    @property
    def dice(self) -> int:
        return sum(source.amount for source in self.dice_sources)

    @property
    def mean_wounds(self) -> float:
        return mean(self.wounds)


def no_attack(reason: Text) -> Attack:
    return Attack(dice_sources=(), rolls=(), wounds=NOTHING, notes=[reason])


def wound_roll(might: int, protection: int, modifiers: Sequence[Modifier] = ()) -> Roll:
    if might == 0 or protection == 0:
        basis = Message("Mt %(might)s against Pr %(protection)s", might=might, protection=protection)
        return Roll(TO_WOUND, basis, ALWAYS if might else NEVER, takes_modifiers=False)
    score = score_against(might, protection)
    basis = Message(
        "Mt %(might)s against Pr %(protection)s: %(score)s+", might=might, protection=protection, score=score
    )
    return Roll(TO_WOUND, basis, score, modifiers)


def after_hitting(to_wound: Roll, striker: Fighter, target: Fighter) -> tuple[list[Roll], Distribution]:
    """The rolls that follow a hit, and the wounds that one hit deals."""
    rolls = [to_wound]
    wounds = one_try(to_wound.chance)
    if striker.has("poisoned-attacks"):
        poison = Roll(
            name=Message("One more wound"),
            basis=striker.trait_name("poisoned-attacks"),
            base=striker.trait_level("poisoned-attacks"),
            takes_modifiers=False,
        )
        rolls.append(poison)
        wounds = compounded(wounds, add(_ONE_WOUND, one_try(poison.chance)))
    if target.has("regeneration"):
        regeneration = Roll(
            name=Message("Wound cancelled"),
            basis=Message("The enemy's %(trait)s", trait=target.trait_name("regeneration")),
            base=target.trait_level("regeneration"),
            takes_modifiers=False,
        )
        rolls.append(regeneration)
        wounds = compounded(wounds, one_try(1 - regeneration.chance))
    return rolls, wounds
