"""How single cells are written and read. A cell that cannot be read raises a ValueError that says why."""

import re
from collections.abc import Iterable

from rules.engine.legions.design import Extra
from rules.engine.messages import Message
from rules.engine.numbers import read_number
from rules.engine.text import BLANKS, fold, quoted

# A program that expects another delimiter starts a new cell after each of these, whatever the quotes say.
_FORMULA = re.compile(r"""(?P<start>(?:^|,|[;\t\n] *)"*)(?P<formula>'*[=+\-@＝＋－＠])""")
_EXTRA = re.compile(
    r"""
    (?P<name> (?: \\. | [^\\(] | \((?!\d) )+ )  # up to the first unescaped bracket that holds a number
    \( \+? (?P<points> [\d,]+ ) \)
    (?: [ ]? : (?P<text> .* ) )?
    """,
    re.VERBOSE,
)


def guarded(text: str) -> str:
    """A spreadsheet program takes a cell that starts with an apostrophe for text, never for a formula."""
    return _FORMULA.sub(r"\g<start>'\g<formula>", text)


def unguarded(text: str) -> str:
    return _FORMULA.sub(lambda found: found["start"] + found["formula"].removeprefix("'"), text)


def is_blank(text: str) -> bool:
    """Whether it is empty, or is a dash or a word for nothing."""
    return fold(text) in BLANKS


def whole_number(text: str, units: Iterable[str] = ()) -> int:
    """With or without its thousands mark, or one of `units` after it."""
    bare = fold(text).replace("−", "-")
    for unit in units:
        bare = bare.removesuffix(unit).rstrip()
    number = read_number(re.sub(r"[.,]00?$", "", bare))  # a spreadsheet program can show it with decimals
    if not isinstance(number, int):
        raise ValueError(Message("%(cell)s is not a whole number.", cell=quoted(text)))
    return number


def parts_of(text: str) -> list[str]:
    """The items of a cell that holds a list."""
    return [part.strip() for part in re.split(r"[,;\n]", text) if not is_blank(part)]


def write_extras(extras: Iterable[Extra]) -> str:
    """One to a line, as in "Oathbound (10): Never evades."."""
    return "\n".join(_extra_line(extra) for extra in extras)


def _extra_line(extra: Extra) -> str:
    # A bracket in the name must not be taken for the start of the points.
    name = re.sub(r"\((?=[\d+])", r"\\(", _escape(extra.name))
    if not extra.text:
        return f"{name} ({extra.points})"
    return f"{name} ({extra.points}): {_escape(extra.text)}"


def read_extras(text: str) -> list[dict[str, object]]:
    """The fields of each Extra, not yet validated."""
    return [_read_extra(line) for line in text.splitlines() if line.strip()]


def _read_extra(line: str) -> dict[str, object]:
    found = _EXTRA.fullmatch(line.strip())
    if not found:
        raise ValueError(
            Message('write %(line)s like "Oathbound (10): Never evades.", with one extra to a line.', line=quoted(line))
        )
    return {
        "name": _unescape(found["name"]),
        "points": whole_number(found["points"]),
        "text": _unescape(found["text"] or ""),
    }


def _escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n")


def _unescape(text: str) -> str:
    meanings = {"\\": "\\", "n": "\n", "(": "("}
    return re.sub(r"\\([\\n(])", lambda found: meanings[found[1]], text)
