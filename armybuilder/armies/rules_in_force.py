"""The site's catalogue with one army's inventions laid over it. Each is kept, by all that it depends on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from armybuilder.games.game import AnyGame
from rules.engine.books import Inventions

MAX_BYTES = 8_000_000  # of those that are kept, as JSON. In memory they take about ten times that.
BYTES_OF_THE_SITES = 20_000  # what each counts for besides


@dataclass(frozen=True)
class RulesInForce:
    revision: str
    inventions: Inventions
    catalogue: Any  # the game's own kind
    digest: str = ""  # of the inventions
    size: int = 0


def rules_in_force(game: AnyGame, revision: str, stored: Mapping[str, object]) -> RulesInForce:
    """`stored` are inventions as an army's row holds them."""
    if not stored:
        return RulesInForce(revision, {}, game.catalogue(revision))
    return _laid_over(game, revision, json.dumps(stored, sort_keys=True, ensure_ascii=False))


@cached(LRUCache(MAX_BYTES, getsizeof=lambda rules: rules.size), lock=Lock())
def _laid_over(game: AnyGame, revision: str, stored: str) -> RulesInForce:
    inventions = game.read_inventions(json.loads(stored))
    catalogue = game.with_inventions(game.catalogue(revision), inventions)
    digest = sha256(stored.encode()).hexdigest()
    return RulesInForce(revision, inventions, catalogue, digest, size=len(stored) + BYTES_OF_THE_SITES)
