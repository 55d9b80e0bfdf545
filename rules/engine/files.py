"""Reading the files that people send, and refusing them in plain words. Every importer starts here."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import get_args

from charset_normalizer import CharsetMatch, from_bytes
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.engine.documents import fault
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.text import printable, quoted

FORMAT = 1
MAX_MEGABYTES = 8  # twice what an army can store, since a file has names where that has keys
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_FAULTS = 100
MAX_DEPTH = 32

# Left to choose from every encoding, charset-normalizer takes short Windows-1252 sheets for other alphabets.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
BYTE_ORDER_MARK = "\ufeff"
CURLY_QUOTES = ("“", "”", "„", "«")  # which a phone or a word processor types in place of "
RICH_TEXT = "{\\rtf"  # how a file from TextEdit or WordPad starts

Steps = Sequence[int | str]  # the way to a value in a document: keys, and places in lists


class BadFile(Exception):
    """Every fault found in a file, each naming its place."""

    def __init__(self, *faults: Text) -> None:
        self.faults = list(faults[:MAX_FAULTS])
        if len(faults) > MAX_FAULTS:
            self.faults.append(Message("There are more faults after these."))
        super().__init__(joined("\n", self.faults))


class TooLarge(BadFile):
    def __init__(self) -> None:
        super().__init__(
            Message("The file is larger than %(most)s MB, the most that Muster reads.", most=MAX_MEGABYTES)
        )


class EmptyFile(BadFile):
    def __init__(self) -> None:
        super().__init__(Message("The file is empty."))


class NotText(BadFile):
    def __init__(self) -> None:
        super().__init__(Message("This is not a text file that Muster can read. Save it as CSV or JSON, in UTF-8."))


class RichText(BadFile):
    def __init__(self) -> None:
        super().__init__(Message("This file was saved as rich text (RTF). Save it as plain text."))


class TooDeep(BadFile):
    def __init__(self) -> None:
        super().__init__(
            plural(
                "The file's lists and objects are nested too deeply: %(count)s level is the most.",
                "The file's lists and objects are nested too deeply: %(count)s levels is the most.",
                MAX_DEPTH,
            )
        )


# From bytes to text


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # one of ENCODINGS

    @property
    def notes(self) -> tuple[Message, ...]:
        """What its sender should know. Other one-byte encodings look like Windows-1252, but for their accents."""
        if self.encoding == "cp1252":
            return (Message("The file is not UTF-8, so it was read as Windows-1252. Check any accented letters."),)
        return ()


def decode(data: bytes) -> Decoded:
    """For a file that could have been saved in any way, as a spreadsheet can."""
    if len(data) > MAX_BYTES:
        raise TooLarge
    # No reading is ruled out for looking untidy, and "coding: ..." in somebody's notes declares nothing.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise NotText
    reading = max(readings, key=_plausibility)
    return Decoded(checked_text(str(reading)), reading.encoding)


def _plausibility(reading: CharsetMatch) -> tuple[bool, bool, int, bool]:
    """The library's own `best` goes by tidiness, and so takes "Dwarfs™" in UTF-8 for Windows-1252.

    A sheet or a JSON file has lines or braces, no NUL and much ASCII. Bytes are hardly ever valid UTF-8 by chance.
    """
    text = str(reading)
    has_a_shape = any(mark in text for mark in "\r\n{")
    return has_a_shape, "\0" not in text, len(text.encode("ascii", "ignore")), "utf_8" in reading.could_be_from_charset


def checked_text(text: str) -> str:
    """A file's text, or pasted text, unless it is blank or is no text at all."""
    text = text.lstrip(BYTE_ORDER_MARK)
    if "\0" in text:
        raise NotText
    if not text.strip():
        raise EmptyFile
    if text.startswith(RICH_TEXT):
        raise RichText
    return text


# JSON


def parse_json(data: bytes | str) -> dict[str, object]:
    """The one object that a JSON file holds. JSON has its own rule for its bytes, so nothing is guessed of them."""
    if len(data) > MAX_BYTES:
        raise TooLarge
    if not data.strip():
        raise EmptyFile
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if error.doc.startswith(RICH_TEXT):
            raise RichText from None
        raise BadFile(_syntax_fault(error)) from None
    except UnicodeDecodeError as error:
        raise BadFile(_encoding_fault(error)) from None
    except RecursionError:
        raise TooDeep from None
    except ValueError:
        raise BadFile(Message("The file holds a number with thousands of digits.")) from None
    if not isinstance(document, dict):
        raise BadFile(Message("The file must hold one JSON object, between { and }."))
    if _is_deeper_than(MAX_DEPTH, document):
        raise TooDeep
    return document


def _syntax_fault(error: json.JSONDecodeError) -> Message:
    line, column = str(error.lineno), str(error.colno)
    if error.doc.startswith(CURLY_QUOTES, error.pos):
        return Message(
            'line %(line)s, column %(column)s: JSON needs straight quotes ("), and this one is curly.',
            line=line,
            column=column,
        )
    return Message(
        "line %(line)s, column %(column)s: this is not valid JSON (%(reason)s).",
        line=line,
        column=column,
        reason=error.msg,
    )


def _encoding_fault(error: UnicodeDecodeError) -> Message:
    line = error.object[: error.start].count(b"\n") + 1
    return Message("line %(line)s: this is not UTF-8 text. Save the file as UTF-8.", line=str(line))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise BadFile(_repeated_key(key, fields.get("name")))
        fields[key] = value
    return fields


def _repeated_key(key: str, object_name: object) -> Message:
    if not isinstance(object_name, str):
        return Message("The key %(key)s stands twice in one object. Keep one.", key=quoted(key))
    return Message(
        "The key %(key)s stands twice in one object named %(name)s. Keep one.",
        key=quoted(key),
        name=quoted(object_name),
    )


def _is_deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    if levels == 0:
        return True
    parts = value.values() if isinstance(value, dict) else value
    return any(_is_deeper_than(levels - 1, part) for part in parts)


def check_format(document: Mapping[str, object]) -> None:
    version = document.get("format", FORMAT)
    if type(version) is not int or version < 1:  # isinstance would let true through
        raise BadFile(Message("%(place)s: must be the number %(number)s.", place="format", number=FORMAT))
    if version > FORMAT:
        raise BadFile(
            Message(
                "%(place)s: this file is in a later format than %(number)s. Update Muster to read it.",
                place="format",
                number=FORMAT,
            )
        )


# What pydantic finds wrong with a document


def validation_faults(error: ValidationError, model: type[BaseModel], within: Steps = ()) -> list[Text]:
    """`within` is the way to the model's object, if that is not the whole file."""
    # One more than is shown, so that BadFile can say that there are more.
    return [_validation_fault(details, model, within) for details in error.errors()[: MAX_FAULTS + 1]]


def _validation_fault(error: ErrorDetails, model: type[BaseModel], within: Steps) -> Text:
    place = _place([*within, *error["loc"]])
    if error["type"] == "extra_forbidden":
        return _unknown_key(place, error["loc"], model)
    return fault(place or Message("The file"), error)


def _place(steps: Steps) -> str:
    """As in units[0].stats.might."""
    place = ""
    for step in steps:
        if isinstance(step, int):
            place += f"[{step}]"
        else:
            place += "." + printable(step)
    return place.removeprefix(".")


def _unknown_key(place: str, steps: Steps, model: type[BaseModel]) -> Message:
    *way_there, key = steps
    close = get_close_matches(str(key)[:60].lower(), _keys_at(way_there, model), n=1)
    if not close:
        return Message("%(place)s: there is no such key.", place=place)
    return Message("%(place)s: there is no such key. Did you mean %(key)s?", place=place, key=quoted(close[0]))


def _keys_at(steps: Steps, model: type[BaseModel]) -> list[str]:
    """The keys that the object at the end of these steps can have."""
    if not steps:
        return [*(key for key in model.model_fields if key != "inventions"), "format", "game", "homebrew"]
    for step in steps:
        if isinstance(step, str):
            field = model.model_fields[step]
            marked_models = [getattr(mark, "model", None) for mark in field.metadata]  # see KeysOf
            inner = _first_model([field.annotation, *marked_models])
            if inner is None:
                return []
            model = inner
    return list(model.model_fields)


def _first_model(annotations: Sequence[object]) -> type[BaseModel] | None:
    """Looks inside such types as `tuple[Scroll, ...]` and `Mage | None` too."""
    for annotation in annotations:
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return annotation
        if inner := _first_model(get_args(annotation)):
            return inner
    return None
