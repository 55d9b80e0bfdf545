"""Reading the JSON files that people send, and refusing them in plain words."""

import json
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from rules.engine.documents import cause
from rules.engine.messages import Text, joined
from rules.engine.text import quoted

FORMAT = 1
MAX_BYTES = 1024 * 1024
MAX_FAULTS = 100
MAX_DEPTH = 32
_TOO_DEEP = f"The file's lists and objects are nested too deeply: {MAX_DEPTH} levels is the most."


class BadFile(Exception):
    """Every fault found in a file, each naming its place."""

    def __init__(self, *faults: Text) -> None:
        self.faults = [*faults[:MAX_FAULTS], *(["There are more faults after these."] if faults[MAX_FAULTS:] else [])]
        super().__init__(joined("\n", self.faults))


class TooLarge(BadFile):
    def __init__(self) -> None:
        super().__init__("The file is larger than 1 MB, the most that Muster reads.")


def parse_json(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise TooLarge
    if not data.strip():
        raise BadFile("The file is empty.")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadFile(f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}).") from None
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadFile(f"line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except RecursionError:
        raise BadFile(_TOO_DEEP) from None
    except ValueError:
        raise BadFile("The file holds a number with thousands of digits.") from None
    if not isinstance(document, dict):
        raise BadFile("The file must hold one JSON object, between { and }.")
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inner = (part.values() if isinstance(part, dict) else part for part in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    if level:
        raise BadFile(_TOO_DEEP)
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            where = f" named {quoted(fields['name'])}" if isinstance(fields.get("name"), str) else ""
            raise BadFile(f"The key {quoted(key)} stands twice in one object{where}. Keep one.")
        fields[key] = value
    return fields


def check_format(document: dict[str, Any]) -> None:
    version = document.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise BadFile(f"format: must be the number {FORMAT}.")
    if version > FORMAT:
        raise BadFile(f"format: this file is in a later format than {FORMAT}. Update Muster to read it.")


def validation_faults(error: ValidationError, model: type[BaseModel]) -> list[str]:
    faults = []
    for fault in error.errors()[: MAX_FAULTS + 1]:
        steps = fault["loc"]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in steps)
        if fault["type"] == "extra_forbidden":
            close = get_close_matches(str(steps[-1])[:60].lower(), _keys_at(model, steps[:-1]), n=1)
            faults.append(f"{place[1:]}: there is no such key." + (f' Did you mean "{close[0]}"?' if close else ""))
        else:
            faults.append(f"{place[1:] or 'The file'}: {cause(fault).removesuffix('.')}.".replace("?.", "?"))
    return faults


def _keys_at(model: type[BaseModel], steps: Sequence[int | str]) -> list[str]:
    for step in steps:
        if isinstance(step, str):
            field = model.model_fields[step]
            if not (inner := _model_in([field.annotation, *(getattr(mark, "model", None) for mark in field.metadata)])):
                return []
            model = inner
    return [*model.model_fields, *([] if steps else ["format", "game"])]


def _model_in(parts: Sequence[Any]) -> type[BaseModel] | None:
    for part in parts:
        if found := part if isinstance(part, type) and issubclass(part, BaseModel) else _model_in(get_args(part)):
            return found
    return None
