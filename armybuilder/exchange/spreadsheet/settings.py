"""What a spreadsheet does not say about its army, so that the player is asked."""

from dataclasses import asdict, dataclass

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.files import BadFile
from rules.engine.legions.design import DEFAULT_LIMIT, ArmySettings
from rules.engine.messages import Message
from rules.engine.refusals import refusal


@dataclass(frozen=True)
class SheetSettings:
    """As they were given, and not yet checked."""

    name: str = ""
    points_limit: int | str | None = DEFAULT_LIMIT  # text, if what was typed is no number
    lift_caps: bool = False

    def validated(self) -> ArmySettings:
        try:
            return ArmySettings.model_validate(asdict(self))
        except ValidationError as error:
            raise BadFile(*(_fault(details) for details in error.errors())) from None


def _fault(error: ErrorDetails) -> Message:
    if error["loc"] == ("name",):
        return Message("The army's name was refused. %(why)s", why=refusal(error))
    return Message("The points limit was refused. %(why)s", why=refusal(error))
