"""What every stored or imported document is made of: strict models, bounded fields, faults in plain words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, GetCoreSchemaHandler, Strict
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from rules.engine.looks import COLOURS, EMBLEMS, ICONS
from rules.engine.messages import Message, Text, plural, text_of
from rules.engine.text import UnknownName, fold, matched, quoted

MAX_UNITS = 500
MAX_COPIES = 99
MAX_POINTS_LIMIT = 1_000_000
MAX_NAME = 120
MAX_NOTES = 5_000

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")


NOT_TEXT = Message("That holds a character which is not text. Type it again.")


class InvalidValue(ValueError):
    """For a validator that typed input can fail. `clause` follows a place in a file, and `sentence` stands alone."""

    def __init__(self, clause: Message, sentence: Text) -> None:
        super().__init__(clause)
        self.sentence = sentence


def _text(value: str) -> str:
    if found := _CONTROL.search(value):
        clause = Message("holds a control character (%(character)s), which is not text", character=quoted(found[0]))
        raise InvalidValue(clause, NOT_TEXT)
    return "\n".join(value.splitlines()).strip()


def _plain_breaks(value: object) -> object:
    """So that a line break counts as one character, as it does in the box where it was typed."""
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def _one_line(value: str) -> str:
    return _text(value).replace("\n", " ").replace("\t", " ")


def _named(name: str) -> str:
    if not name:
        raise InvalidValue(Message("is missing"), Message("Give it a name."))
    return name


Whole = Annotated[int, Strict(), Field(ge=0)]
Copies = Annotated[int, Strict(), Field(ge=1, le=MAX_COPIES)]
PointsLimit = Annotated[Whole, Field(le=MAX_POINTS_LIMIT)]
Flag = Annotated[bool, Strict()]
Name = Annotated[str, Field(strict=True, max_length=MAX_NAME), AfterValidator(_one_line)]
RequiredName = Annotated[Name, AfterValidator(_named)]
Notes = Annotated[str, Field(strict=True, max_length=MAX_NOTES), BeforeValidator(_plain_breaks), AfterValidator(_text)]


def one_of(known: Iterable[str], refusal: Message) -> AfterValidator:
    """For a name from a fixed set, however it is spelt. `refusal` is as `unknown_name` takes it."""
    return AfterValidator(lambda name: matched(name, known, refusal))


def blank_or_one_of(known: Iterable[str], refusal: Message) -> AfterValidator:
    return AfterValidator(lambda name: name and matched(name, known, refusal))


def between(lowest: int, highest: int) -> object:
    """For a whole number, as in Annotated[int, between(1, 6)]."""
    return Field(strict=True, ge=lowest, le=highest)


def no_repeats(names: tuple[str, ...]) -> tuple[str, ...]:
    for name, count in Counter(map(fold, names)).items():
        if count > 1:
            raise ValueError(Message("lists %(name)s twice", name=quoted(name)))
    return names


NO_REPEATS = AfterValidator(no_repeats)

# So that a file or a stored document which makes no use of such a field is just as format 1 first had it.
UNWRITTEN_IF_BLANK = Field(exclude_if=lambda name: not name)

# A blank leaves the choice to Muster.
Icon = Annotated[Name, blank_or_one_of(ICONS, Message("no icon %(name)s.")), UNWRITTEN_IF_BLANK]
Emblem = Annotated[Name, blank_or_one_of(EMBLEMS, Message("no emblem %(name)s.")), UNWRITTEN_IF_BLANK]
Colour = Annotated[Name, blank_or_one_of(COLOURS, Message("no colour %(name)s.")), UNWRITTEN_IF_BLANK]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def changed(self, **fields: object) -> Self:
        """A copy with these fields set, validated as a whole."""
        return self.model_validate({**dict(self), **fields})


class KeysOf:
    """Marks a dict that may hold any of a model's fields, and keeps just those that it was given."""

    def __init__(self, model: type[BaseModel]) -> None:
        self.model = model

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._given, handler(source))

    def _given(self, fields: object) -> dict[str, object]:
        return self.model.model_validate(fields).model_dump(exclude_unset=True)


class UnitDesign(Document):
    """What a unit has in every game."""

    # What a player can change without departing from a book that offers no upgrades, as pydantic's `exclude` takes it.
    players_choice: ClassVar[Mapping[str, bool | Mapping[str, set[str]]]] = {}
    has_stands: ClassVar[bool] = False  # or else each of its models stands alone

    name: Name = ""
    copies: Copies = 1
    notes: Notes = ""
    icon: Icon = ""

    @property
    def stand_count(self) -> int:
        """In one copy. In a game with no stands, each model counts as one."""
        return 1

    @property
    def usual_figures_a_stand(self) -> int:
        """Until its player says otherwise."""
        return 1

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
    emblem: Emblem = ""
    colour: Colour = ""

    @property
    def title(self) -> Text:
        return self.name or self.unnamed


class ArmyDocument(Settings):
    """A whole army of any game. A game's own also inherits its settings, and says which kind of unit it has."""

    units: tuple[UnitDesign, ...] = ()


def fault(place: Text, error: ErrorDetails) -> Text:
    """One of pydantic's errors as a whole line, such as "units[0].copies: must be at most 99, not 100."."""
    if is_unknown_name(error):
        return Message("%(place)s: %(sentences)s", place=place, sentences=cause(error))
    return Message("%(place)s: %(cause)s.", place=place, cause=cause(error))


def is_unknown_name(error: ErrorDetails) -> bool:
    """Such an error's cause has its own full stop, since a suggestion may follow."""
    return isinstance(error.get("ctx", {}).get("error"), UnknownName)


def cause(error: ErrorDetails) -> Text:
    """One of pydantic's errors as what follows its place in a file and a colon. Validators word theirs alike."""
    given = _described(error["input"])
    limits = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return Message("is missing")
        case "int_type":
            return Message("must be a whole number, not %(given)s", given=given)
        case "float_type":
            return Message("must be a number, not %(given)s", given=given)
        case "bool_type":
            return Message("must be true or false, not %(given)s", given=given)
        case "string_type":
            return Message("must be text, not %(given)s", given=given)
        case "string_unicode":
            return Message("holds a broken character")
        case "tuple_type" | "list_type":
            return Message("must be a list, not %(given)s", given=given)
        case "dict_type" | "model_type":
            return Message("must be an object, not %(given)s", given=given)
        case "none_required":
            return Message("must be null, not %(given)s", given=given)
        case "string_pattern_mismatch":
            return Message("can hold only letters, digits, full stops and hyphens")
        case "literal_error":
            return Message("must be %(expected)s, not %(given)s", expected=limits["expected"], given=given)
        case "greater_than_equal":
            return Message(
                "must be at least %(least)s, not %(given)s", least=_described(_plain(limits["ge"])), given=given
            )
        case "less_than_equal":
            return Message(
                "must be at most %(most)s, not %(given)s", most=_described(_plain(limits["le"])), given=given
            )
        case "string_too_long":
            most = limits["max_length"]
            return plural("can have at most %(count)s character", "can have at most %(count)s characters", most)
        case "too_long":
            most = limits["max_length"]
            return plural("can have at most %(count)s entry", "can have at most %(count)s entries", most)
        case "too_short":
            least = limits["min_length"]
            return plural("needs at least %(count)s entry", "needs at least %(count)s entries", least)
        case "value_error":
            return text_of(limits["error"])
    return error["msg"]


def _plain(limit: float) -> float:
    """For a number that can have a fraction, pydantic gives a limit of 0 as 0.0."""
    return int(limit) if limit == int(limit) else limit


def _described(value: object) -> Text:
    """A value from a file, as JSON writes it if it is short."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case int() if abs(value) >= 10**15:
            return Message("a number that large")
        case int() | float():
            return f"{value:,}"
        case str():
            return quoted(value)
        case dict():
            return Message("an object")
    return Message("a list")
