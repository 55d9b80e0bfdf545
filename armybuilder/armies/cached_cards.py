"""Keeps recently priced units, so that a click prices one unit and not its whole army."""

import json
import pickle
from collections.abc import Iterable, Mapping
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from armybuilder.armies.missing_entries import missing_among, problem_of_missing
from armybuilder.armies.rules_in_force import RulesInForce
from armybuilder.games.game import AnyGame
from rules.engine.documents import UnitDesign
from rules.engine.roster import Card

MAX_BYTES = 16_000_000  # of what is kept, as `_size_of` counts it

# No card depends on these settings, so changing them leaves an army's cards in the cache.
_NOT_ON_CARDS = ("name", "notes", "emblem", "colour")


class PricedUnit(NamedTuple):
    design: UnitDesign
    card: Card


class _Entry(NamedTuple):
    priced: PricedUnit
    key: tuple[str, str]  # held here too, so that its size is counted


def _as_key(document: Mapping[str, object]) -> str:
    return json.dumps(document, ensure_ascii=False)


def _size_of(entry: _Entry) -> int:
    """Its bytes when pickled, which grow as its memory does: with a unit's notes, and with its entries' rules."""
    return len(pickle.dumps(entry))


CACHE: LRUCache[object, _Entry] = LRUCache(MAX_BYTES, getsizeof=_size_of)


def _all_that_counts(game: AnyGame, unit: str, settings: str, rules: RulesInForce) -> tuple[object, ...]:
    """An army's inventions are its own copies, so an author's edit leaves every other army's cards in the cache."""
    return game, unit, settings, rules.revision, rules.digest


@cached(CACHE, key=_all_that_counts, lock=Lock())
def _price(game: AnyGame, unit: str, settings: str, rules: RulesInForce) -> _Entry:
    catalogue = rules.catalogue
    design = game.unit_model.model_validate(json.loads(unit))
    army = game.army_model.model_validate(json.loads(settings))
    missing = missing_among(design.chosen(), catalogue)
    if missing_among(design.entries(), catalogue):
        design = game.without_missing(design, catalogue)
    card = game.card(design, army, catalogue)
    if missing:
        card = replace(card, problems=(problem_of_missing(missing), *card.problems))
    return _Entry(PricedUnit(design, card), (unit, settings))


def cached_cards(
    game: AnyGame, units: Iterable[Mapping[str, object]], settings: Mapping[str, object], rules: RulesInForce
) -> list[PricedUnit]:
    """The arguments are everything that a price depends on, so what is kept can never be out of date."""
    on_cards = _as_key({name: value for name, value in settings.items() if name not in _NOT_ON_CARDS})
    return [_price(game, _as_key(unit), on_cards, rules).priced for unit in units]
