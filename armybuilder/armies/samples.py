"""The sample armies that Muster ships, as files in rules/data."""

from functools import lru_cache
from typing import NamedTuple

from armybuilder.armies.claims import with_claims_checked
from armybuilder.games.army_file import read_army_file
from armybuilder.games.registry import price_army
from rules.engine import DATA
from rules.engine.documents import ArmyDocument
from rules.engine.roster import Roster

# Two small armies of equal points and no magic, to set against each other.
FIRST_GAME_SAMPLES = ("first-game-humans", "first-game-orcs")


class Sample(NamedTuple):
    key: str
    design: ArmyDocument
    roster: Roster


@lru_cache(maxsize=1)
def samples(revision: str) -> dict[str, Sample]:
    """By key, and priced by the site's catalogue."""
    found = {}
    for path in sorted(DATA.glob("samples/*.json")):
        design = with_claims_checked(read_army_file(path.read_bytes(), revision=None), revision)
        found[path.stem] = Sample(path.stem, design, price_army(design, revision))
    return found
