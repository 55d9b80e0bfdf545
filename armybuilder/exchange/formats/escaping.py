"""Keeps whatever players typed as text, in Markdown and in chat programs."""

import re

from rules.engine.messages import Text

ZERO_WIDTH_SPACE = "\u200b"

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>\#|~&$^]  # markup wherever it stands
    | :(?=\S)             # a link or an emoji
    | (?<=www)\.          # a link
    | ^[-+=]              # a bullet, or the underline of a heading
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def escaped(text: Text, line_break: str = "  \n") -> str:
    """Blank lines are dropped, and `line_break` stands between the others."""
    lines = [line.strip() for line in str(text).splitlines()]
    return line_break.join(_escaped_line(line) for line in lines if line)


def _escaped_line(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", line)
    line = _LIST_NUMBER.sub(r"\1\\\2", line)
    # No backslash stops a mention.
    return line.replace("@", f"@{ZERO_WIDTH_SPACE}")
