"""Small pieces of wording and matching that every game shares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

BLANKS = {"", "-", "–", "—", "−", "none", "n/a"}  # what people write for nothing
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))


def fold(name: str) -> str:
    """A name without what never tells two names apart: case, spacing, style of apostrophe, US spelling."""
    plain = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold()
    return re.sub(r"\barmor\b", "armour", " ".join(plain.split()))


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def numbered(names: list[str]) -> list[str]:
    """Names that come more than once get a number each."""
    counts, seen = Counter(names), Counter[str]()
    found = []
    for name in names:
        seen[name] += 1
        found.append(f"{name} {seen[name]}" if counts[name] > 1 else name)
    return found


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−")


def quoted(text: str) -> str:
    """Somebody's input, short and printable enough to stand in a message."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def matched(name: str, known: Iterable[str], noun: str) -> str:
    """The known name that somebody means, or a ValueError that suggests one."""
    spellings = {fold(spelling): spelling for spelling in known}
    if (wanted := fold(name[:200])) in spellings:
        return spellings[wanted]
    close = get_close_matches(wanted, spellings, n=1)
    raise ValueError(f"no {noun} {quoted(name)}." + (f" Did you mean {quoted(spellings[close[0]])}?" if close else ""))
