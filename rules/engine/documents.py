"""What every stored or imported document is made of: strict models, bounded fields, faults in plain words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, Strict, ValidationError
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from rules.engine.messages import Message, Text
from rules.engine.text import fold, matched, quoted

MAX_UNITS = 500
MAX_COPIES = 99
MAX_POINTS_LIMIT = 1_000_000
MAX_NAME = 120
MAX_NOTES = 5_000

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")


def _text(value: str) -> str:
    if found := _CONTROL.search(value):
        raise ValueError(f"holds a control character ({quoted(found[0])}), which is not text")
    return "\n".join(value.splitlines()).strip()


def _one_line(value: str) -> str:
    return _text(value).replace("\n", " ").replace("\t", " ")


Whole = Annotated[int, Strict(), Field(ge=0)]
Copies = Annotated[int, Strict(), Field(ge=1, le=MAX_COPIES)]
PointsLimit = Annotated[Whole, Field(le=MAX_POINTS_LIMIT)]
Flag = Annotated[bool, Strict()]
Name = Annotated[str, Field(strict=True, max_length=MAX_NAME), AfterValidator(_one_line)]
Notes = Annotated[str, Field(strict=True, max_length=MAX_NOTES), AfterValidator(_text)]


def one_of(known: Iterable[str], noun: str) -> AfterValidator:
    """For a name from a fixed set, however it is spelt."""
    return AfterValidator(lambda name: matched(name, known, noun))


def between(lowest: int, highest: int) -> Any:
    return Field(strict=True, ge=lowest, le=highest)


def no_repeats(names: tuple[str, ...]) -> tuple[str, ...]:
    for name, count in Counter(map(fold, names)).items():
        if count > 1:
            raise ValueError(f"lists {quoted(name)} twice")
    return names


NO_REPEATS = AfterValidator(no_repeats)


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def changed(self, **fields: Any) -> Self:
        """A copy with these fields set, validated as a whole."""
        return self.model_validate({**dict(self), **fields})


class KeysOf:
    """Marks a dict that may hold any of a model's fields, and keeps just those that it was given."""

    def __init__(self, model: type[BaseModel]) -> None:
        self.model = model

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._given, handler(source))

    def _given(self, fields: Any) -> dict[str, Any]:
        return self.model.model_validate(fields).model_dump(exclude_unset=True)


class UnitDesign(Document):
    """What a unit has in every game."""

    name: Name = ""
    copies: Copies = 1
    notes: Notes = ""

    def chosen(self) -> Iterator[tuple[str, str]]:
        """Each entry that it has, as the catalogue's attribute that holds it and its key there."""
        return iter(())

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each entry that it names, chosen or not."""
        return self.chosen()


class Settings(Document):
    """What an army has in every game, beside its units. `game` is its key in the registry."""

    game: ClassVar[str]
    unnamed: ClassVar[Text] = Message("Unnamed army")

    name: Name = ""
    notes: Notes = ""

    @property
    def title(self) -> Text:
        return self.name or self.unnamed


class ArmyDocument(Settings):
    """A whole army of any game. A game's own also inherits its settings, and says which kind of unit it has."""

    units: tuple[UnitDesign, ...] = ()


_CAUSES = {
    "missing": "is missing",
    "int_type": "must be a whole number, not {input}",
    "float_type": "must be a number, not {input}",
    "bool_type": "must be true or false, not {input}",
    "string_type": "must be text, not {input}",
    "string_unicode": "holds a broken character",
    "tuple_type": "must be a list, not {input}",
    "list_type": "must be a list, not {input}",
    "dict_type": "must be an object, not {input}",
    "model_type": "must be an object, not {input}",
    "greater_than_equal": "must be at least {ge:,}, not {input}",
    "less_than_equal": "must be at most {le:,}, not {input}",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_long": "can have at most {max_length:,} entries",
    "too_short": "needs at least {min_length:,} entry",
    "none_required": "must be null, not {input}",
    "literal_error": "must be {expected}, not {input}",
    "value_error": "{error}",
}


def cause(error: ErrorDetails) -> str:
    """One of pydantic's errors as the end of a sentence that starts with the field."""
    if wording := _CAUSES.get(error["type"]):
        return wording.format(input=_shown(error["input"]), **error.get("ctx", {}))
    return error["msg"]


def first_cause(error: ValidationError) -> str:
    return cause(error.errors()[0])


def _shown(value: Any) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() if abs(value) >= 10**15:
            return "a number that large"
        case int() | float():
            return f"{value:,}"
        case str():
            return quoted(value)
    return "an object" if isinstance(value, dict) else "a list"
