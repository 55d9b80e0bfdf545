"""Finds every text that is marked for translation: in Python, templates, scripts and the games' data files."""

import ast
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

from rules.engine import DATA
from rules.engine.legions.catalogue import book
from rules.engine.shipped_notes import shipped_notes
from scripts.environment import ROOT

# The functions that mark text, and what their first arguments are.
MARKERS = {
    "_": ("singular",),
    "gettext": ("singular",),
    "gettext_lazy": ("singular",),
    "Message": ("singular",),
    "ngettext": ("singular", "plural"),
    "ngettext_lazy": ("singular", "plural"),
    "plural": ("singular", "plural"),
    "in_context": ("context", "singular"),
    "pgettext": ("context", "singular"),
    "pgettext_lazy": ("context", "singular"),
    "npgettext": ("context", "singular", "plural"),
}
WORDED_KEYS = {"summary", "note", "title", "book", "muster"}  # under which the data files hold sentences

_STRING = r"""u?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_CALL = re.compile(rf"\b(?:_|n?p?gettext)\(\s*{_STRING}(?:,\s*{_STRING})*")


class Marked(NamedTuple):
    singular: str
    plural: str | None = None
    context: str | None = None  # tells apart two meanings of one wording


def marked_texts() -> Iterator[tuple[str, Marked]]:
    """Each with the file that it is in. Those of one file come together, so a translator sees them in context."""
    for path in _files("armybuilder/**/*.py", "rules/**/*.py"):
        yield from _placed(path, in_python(path.read_text(encoding="utf-8")))
    for path in _files("templates/**/*.*"):
        yield from _placed(path, in_calls(templatize(path.read_text(encoding="utf-8"))))
    for path in _files("static/js/**/*.js"):
        yield from _placed(path, in_calls(path.read_text(encoding="utf-8")))
    for path in sorted(DATA.glob("*.toml")):
        yield from _placed(path, map(Marked, _sentences_in(path)))
    yield from _placed(DATA, (Marked(spell.summary) for spell in book().spells.values()))
    yield from _placed(DATA / "lists", map(Marked, sorted(shipped_notes())))


def _files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def _placed(path: Path, texts: Iterator[Marked]) -> Iterator[tuple[str, Marked]]:
    place = path.relative_to(ROOT).as_posix()
    return ((place, text) for text in texts if text.singular)


def in_python(source: str) -> Iterator[Marked]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if not isinstance(call.func, ast.Name) or call.func.id not in MARKERS:
            continue
        roles = MARKERS[call.func.id]
        literals = [str(argument.value) for argument in call.args[: len(roles)] if isinstance(argument, ast.Constant)]
        if len(literals) == len(roles):
            yield Marked(**dict(zip(roles, literals, strict=True)))


def in_calls(source: str) -> Iterator[Marked]:
    """For a script, or what Django makes of a template. Up to its last literal, such a call reads as Python."""
    for call in _CALL.findall(source):
        yield from in_python(f"{call})")


def _sentences_in(path: Path) -> Iterator[str]:
    for table in tables_of(path):
        yield from (value for key, value in table.items() if key in WORDED_KEYS and isinstance(value, str))
        reminders = table.get("special_rules")
        if isinstance(reminders, dict):
            yield from reminders.values()


@cache
def tables_of(path: Path) -> list[dict[str, object]]:
    return list(tables_in(tomllib.loads(path.read_text(encoding="utf-8"))))


def tables_in(data: object) -> Iterator[dict[str, object]]:
    """At any depth."""
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from tables_in(part)
