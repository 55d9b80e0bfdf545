"""Designs with no choices made, at the rulebook's prices. They hold each role's line where it has no starters."""

from collections.abc import Iterator

from rules.engine.legions.catalogue import book
from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.stand import Stand, build_stand

USUAL_MACHINE = "light-cannon"
USUAL_CREW = "human"


def plain_stands() -> list[Stand]:
    return [build_stand(design, book()) for design in _designs()]


def _designs() -> Iterator[Design]:
    for race in book().races:
        yield Design(race=race)
        yield Design(race=race, weapons=(HAND_WEAPON, "bow"))
        yield Design.model_validate({"race": race, "kind": "single"})
        yield Design.model_validate({"race": race, "kind": "character"})
        yield _crewed(USUAL_MACHINE, race)
    for key, machine in book().war_machines.items():
        if key != USUAL_MACHINE and not machine.breath:
            yield _crewed(key, USUAL_CREW)


def _crewed(machine: str, race: str) -> Design:
    return Design.model_validate({"race": race, "kind": "single", "weapons": (HAND_WEAPON, machine)})
