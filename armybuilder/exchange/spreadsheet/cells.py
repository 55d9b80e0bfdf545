"""How single cells are written and read."""

import re
from collections.abc import Iterable
from typing import Any

from rules.engine.legions.design import Extra
from rules.engine.text import BLANKS, fold, quoted

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_WHOLE = re.compile(r"(-?(?:[0-9]{1,9}|[0-9]{1,3}(?:[,.' ][0-9]{3}){1,2}))(?:[.,]00?)?")
_EXTRA = re.compile(r"((?:\\.|[^\\(]|\((?!\d))+)\(\+?([\d,]+)\)(?: ?:(.*))?")


def guarded(text: str) -> str:
    """A spreadsheet program takes a cell that starts with an apostrophe for text, never for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def whole(text: str, *units: str) -> int:
    """A whole number, with or without its thousands mark or one of `units` after it."""
    bare = fold(text).replace("−", "-")
    for unit in units:
        bare = bare.removesuffix(unit).rstrip()
    if not (found := _WHOLE.fullmatch(bare)):
        raise ValueError(f"{quoted(text)} is not a whole number.")
    return int(re.sub(r"[,.' ]", "", found[1]))


def parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", text) if fold(part) not in BLANKS]


def write_extras(extras: Iterable[Extra]) -> str:
    def escape(text: str) -> str:
        return text.replace("\\", "\\\\").replace("\n", "\\n")

    def line(extra: Extra) -> str:
        name = re.sub(r"\((?=[\d+])", r"\\(", escape(extra.name))
        return f"{name} ({extra.points})" + (f": {escape(extra.text)}" if extra.text else "")

    return "\n".join(map(line, extras))


def read_extras(text: str) -> list[dict[str, Any]]:
    def unescape(part: str) -> str:
        return re.sub(r"\\([\\n(])", lambda found: "\n" if found[1] == "n" else found[1], part)

    extras = []
    for line in filter(str.strip, text.splitlines()):
        if not (found := _EXTRA.fullmatch(line.strip())):
            raise ValueError(f'write {quoted(line)} like "Oathbound (10): Never evades.", with one extra to a line.')
        extras.append({"name": unescape(found[1]), "points": whole(found[2]), "text": unescape(found[3] or "")})
    return extras
