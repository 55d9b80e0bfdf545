"""A stored unit can name an entry that is gone, if an earlier release let an admin delete one in use."""

from collections.abc import Iterable, Mapping

from armybuilder.games.game import AnyGame
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, all_of
from rules.engine.roster import Problem

MISSING_ENTRY = "missing-entry"


def missing_among(references: Iterable[tuple[str, str]], catalogue: object) -> list[str]:
    return sorted({key for group, key in references if key not in getattr(catalogue, group)})


def usable_design(game: AnyGame, document: Mapping[str, object], catalogue: object) -> UnitDesign:
    design: UnitDesign = game.unit_model.model_validate(document)
    if missing_among(design.entries(), catalogue):
        design = game.without_missing(design, catalogue)
    return design


def problem_of_missing(keys: list[str]) -> Problem:
    message = Message(
        "It had %(entries)s, which this site no longer has, and is shown without. "
        "Check the unit: any change to it makes that final.",
        entries=all_of(keys),
    )
    return Problem(MISSING_ENTRY, message)
