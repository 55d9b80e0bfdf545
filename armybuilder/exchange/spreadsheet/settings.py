"""What is about a spreadsheet's whole army. The sheet can say it, and otherwise the player is asked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from armybuilder.exchange.spreadsheet.columns import MAX_COLUMNS, column_of
from armybuilder.exchange.spreadsheet.row import Row
from armybuilder.exchange.spreadsheet.table import Table
from rules.engine.files import BadFile
from rules.engine.legions.design import DEFAULT_LIMIT, ArmySettings
from rules.engine.messages import Message
from rules.engine.numbers import read_number
from rules.engine.refusals import refusal
from rules.engine.text import BLANKS, fold

NO_LIMIT = "No limit"
LIFTED = "Lifted"


@dataclass(frozen=True)
class SheetSettings:
    """As they were given, and not yet checked."""

    name: str = ""
    points_limit: int | str | None = DEFAULT_LIMIT  # text, if what was typed is no number
    lift_caps: bool = False
    race: str = ""  # of every unit, if the sheet has no column for it

    def with_those_in(self, table: Table) -> "SheetSettings":
        stated = stated_in(table)
        settings = replace(self, name=stated.get("army_name", self.name))
        if limit := stated.get("army_limit"):
            has_none = fold(limit) in (fold(NO_LIMIT), *BLANKS)
            settings = replace(settings, points_limit=None if has_none else read_number(limit))
        if caps := stated.get("army_caps"):
            settings = replace(settings, lift_caps=fold(caps) == fold(LIFTED))
        return settings

    def validated(self, notes: str = "") -> ArmySettings:
        fields = {"name": self.name, "points_limit": self.points_limit, "lift_caps": self.lift_caps, "notes": notes}
        try:
            return ArmySettings.model_validate(fields)
        except ValidationError as error:
            raise BadFile(*(_fault(details) for details in error.errors())) from None


def stated_in(table: Table) -> Mapping[str, str]:
    """The first cell that is filled in each of the army's columns. Sorting a sheet moves it to another row."""
    columns = [column_of(title) for title in table.header.cells[:MAX_COLUMNS]]
    stated: dict[str, str] = {}
    for raw in table.body:
        stated = Row(raw, columns).of_the_army | stated
    return stated


def _fault(error: ErrorDetails) -> Message:
    if error["loc"] == ("name",):
        return Message("The army's name was refused. %(why)s", why=refusal(error))
    if error["loc"] == ("notes",):
        return Message("The army's notes were refused. %(why)s", why=refusal(error))
    return Message("The points limit was refused. %(why)s", why=refusal(error))
