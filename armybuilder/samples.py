"""The sample armies and starter lists that Muster ships, as files in rules/data."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import rules
from armybuilder.formats.army_file import read_army_file
from armybuilder.games import price_design
from armybuilder.models import Army
from armybuilder.writes.armies import create_army
from rules.roster import Roster

DATA = Path(rules.__file__).parent / "data"


class Sample(NamedTuple):
    key: str
    design: Any
    roster: Roster


@lru_cache(maxsize=1)
def samples(revision: str) -> dict[str, Sample]:
    designs = {path.stem: read_army_file(path.read_bytes(), None) for path in sorted(DATA.glob("samples/*.json"))}
    return {key: Sample(key, design, price_design(design, revision)) for key, design in designs.items()}


def seed_starter_lists(**_signal: Any) -> None:
    """It only adds, so an admin's edits survive every upgrade."""
    held = set(Army.objects.filter(starter__gt="").values_list("starter", flat=True))
    for path in sorted(DATA.glob("lists/*.json")):
        if path.stem not in held:
            create_army(None, read_army_file(path.read_bytes(), None), starter=path.stem, share_token=path.stem)
