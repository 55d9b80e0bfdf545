"""Every search reads one way: blind to case, accents and plurals. static/js/searching.js does the same."""

import re
import unicodedata

from rules.engine.text import fold, singulars

SHORTEST_SINGULAR = 3  # letters; "ms" is no plural of "m"
SHORTEST_GERMAN_SINGULAR = 6  # or "fire" would find "first"

_GERMAN_PLURALS = ("e", "n", "en")
_GERMAN_DIE = re.compile(r"(?<![a-z])w(?=\d)")  # a W6 is a D6
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})  # Unicode leaves these whole
_ACCENT = re.compile("[\u0300-\u036f\u00ad]")  # or a soft hyphen


def without_accents(text: str) -> str:
    """Folded too."""
    letters = unicodedata.normalize("NFD", fold(text).translate(_PLAIN_LETTERS))
    return _GERMAN_DIE.sub("d", _ACCENT.sub("", letters))


class Search:
    def __init__(self, query: str) -> None:
        self.words = [_spellings(word) for word in without_accents(query).split()]  # each in all its forms

    def finds(self, *parts: object) -> bool:
        """Whether they hold every word between them, as their reader would see them."""
        text = without_accents(" ".join(map(str, parts)))
        return all(any(spelling in text for spelling in spellings) for spellings in self.words)

    def is_one_of(self, *names: object) -> bool:
        """Whether the query is the whole of any of them, and no more."""
        return any(self._is(without_accents(str(name)).split()) for name in names)

    def _is(self, words: list[str]) -> bool:
        if len(words) != len(self.words):
            return False
        return all(word in spellings for word, spellings in zip(words, self.words, strict=True))


def _spellings(word: str) -> list[str]:
    found = [word, *(singular for singular in singulars(word) if len(singular) >= SHORTEST_SINGULAR)]
    stems = [word.removesuffix(ending) for ending in _GERMAN_PLURALS if word.endswith(ending)]
    found += [stem for stem in stems if len(stem) >= SHORTEST_GERMAN_SINGULAR]
    if word.endswith("f"):  # so that "elf" finds Elves
        found.append(word.removesuffix("f") + "ves")
    return found
