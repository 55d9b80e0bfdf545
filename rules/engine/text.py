"""Small pieces of wording and matching that every game shares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from rules.engine.messages import Message, Text, figure, joined

BLANKS = {"", "-", "–", "—", "−", "none", "n/a"}  # what people write for nothing
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "ff"), ("ies", "y"), ("men", "man"))
MOST_QUOTED = 60  # characters
MOST_MATCHED = 200  # characters; finding a close match takes the square of a name's length


class UnknownName(ValueError):
    """Its text is whole, with its own full stop, since a suggestion may follow."""


def fold(name: str) -> str:
    """A name without what never tells two names apart: case, spacing, style of apostrophe, US spelling."""
    plain = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold()
    return re.sub(r"\barmor\b", "armour", " ".join(plain.split()))


def singulars(name: str) -> list[str]:
    """What a folded name could be the plural of, as in "longbows", "elves" and "lizardmen"."""
    return [name.removesuffix(ending) + singular for ending, singular in _PLURALS if name.endswith(ending)]


def numbered(names: list[str]) -> list[str]:
    """Names that come more than once get a number each."""
    counts = Counter(names)
    seen = Counter[str]()
    found = []
    for name in names:
        seen[name] += 1
        found.append(f"{name} {seen[name]}" if counts[name] > 1 else name)
    return found


def signed(points: int) -> Text:
    sign = "−" if points < 0 else "+"
    size = figure(abs(points))
    return sign + size if isinstance(size, str) else joined("", [sign, size])


def in_percent(number: int) -> Message:
    """Some languages put a space before the sign."""
    return Message("%(number)s%%", number=number)


def printable(text: str) -> str:
    """Somebody's input, short and printable enough to stand in a message."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:MOST_QUOTED])
    return f"{shown}…" if len(text) > MOST_QUOTED else shown


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def did_you_mean(name: str) -> Message:
    return Message("Did you mean %(name)s?", name=quoted(name))


def unknown_name(refusal: Message, name: str, hint: Text = "") -> UnknownName:
    """`refusal` has a place for the name, as in Message("no race %(name)s.")."""
    return UnknownName(joined(" ", [refusal.with_values(name=quoted(name)), hint]))


def matched(name: str, known: Iterable[str], refusal: Message) -> str:
    """The known name that somebody means. Otherwise it raises UnknownName, with a suggestion if one is close."""
    spellings = {fold(spelling): spelling for spelling in known}
    wanted = fold(name[:MOST_MATCHED])
    if wanted in spellings:
        return spellings[wanted]
    close = get_close_matches(wanted, spellings, n=1)
    raise unknown_name(refusal, name, hint=did_you_mean(spellings[close[0]]) if close else "")
