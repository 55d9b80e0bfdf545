"""Small pieces of wording and matching that every game shares."""

import re
import unicodedata
from collections.abc import Iterable

BLANKS = {"", "-", "–", "—", "−", "none", "n/a"}  # what people write for nothing
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))


def fold(name: str) -> str:
    """A name without what never tells two names apart: case, spacing, style of apostrophe, US spelling."""
    plain = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold()
    return re.sub(r"\barmor\b", "armour", " ".join(plain.split()))


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−")


def quoted(text: str) -> str:
    """Somebody's input, short and printable enough to stand in a message."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
