"""Words that wait for their reader. The engine says what is to be said, and `str` puts it in a language.

A Message's English wording is also its code: translations are looked up by it, and frozen rosters store it.
Give it as a literal and as a whole sentence, so that it can be extracted and translated.
"""

import gettext
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

FIRST_WITH_A_MARK = 1_000
_AFTER_CONTEXT = "\x04"  # as gettext's catalogues have it


class Language(NamedTuple):
    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    thousands_mark: Callable[[], str]


_UNTRANSLATED = gettext.NullTranslations()
_ENGLISH = Language(_UNTRANSLATED.gettext, _UNTRANSLATED.ngettext, lambda: ",")
_readers_language = _ENGLISH


def use_language(language: Language) -> None:
    """The site plugs in the language of whoever is reading, since the engine imports no Django."""
    global _readers_language
    _readers_language = language


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """As in Message("%(item)s needs a mount.", item=item.name). Whole numbers get their thousands marks."""

    code: str
    values: tuple[tuple[str, "int | str | Message | Joined"], ...] = ()
    plural_code: str = ""  # the wording for any other `count` than one

    def __init__(self, code: str, plural_code: str = "", /, **values: "Value") -> None:
        # A frozen dataclass can set its fields in no other way.
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", tuple(values.items()))
        object.__setattr__(self, "plural_code", plural_code)

    def __str__(self) -> str:
        return _shown(self, _readers_language)

    def with_values(self, **values: "Value") -> "Message":
        """For a sentence that is chosen in one place and filled in at another."""
        return Message(self.code, self.plural_code, **dict(self.values), **values)


@dataclass(frozen=True, slots=True)
class Joined:
    """Texts one after another: the items of a list, or the sentences of a paragraph."""

    separator: str
    parts: tuple["int | str | Message | Joined", ...]

    def __str__(self) -> str:
        return _shown(self, _readers_language)


Text = str | Message | Joined  # a plain str is a name, a figure or a player's own words
Value = int | Text


def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    """A message whose wording depends on a number, which it can show as %(count)s."""
    return Message(one, many, count=count, **values)


def in_context(context: str, wording: str, /) -> Message:
    """For a wording that has another meaning elsewhere, as Save has."""
    return Message(context + _AFTER_CONTEXT + wording)


def figure(number: int) -> Text:
    """A number by itself, which gets its reader's thousands marks."""
    return str(number) if abs(number) < FIRST_WITH_A_MARK else Joined("", (number,))


def shipped(text: str) -> Text:
    """A sentence from one of Muster's data files. One that an admin has reworded has no translation, and stays."""
    return Message(text) if text else ""


def joined(separator: str, parts: Iterable[Text]) -> Text:
    """Like str.join, but empty parts are left out. With none left it gives "", which is false."""
    kept = tuple(part for part in parts if part)
    if len(kept) > 1:
        return Joined(separator, kept)
    return kept[0] if kept else ""


def all_of(parts: Iterable[Text]) -> Text:
    """As in "Bow, Lance and Shield"."""
    *others, last = parts
    if not others:
        return last
    return Message("%(others)s and %(last)s", others=joined(", ", others), last=last)


def any_of(parts: Iterable[Text]) -> Text:
    """As in "Bow, Lance or Shield"."""
    *others, last = parts
    if not others:
        return last
    return Message("%(others)s or %(last)s", others=joined(", ", others), last=last)


def with_semicolons(parts: Iterable[Text]) -> Text:
    """French puts a space before each. Empty parts are left out."""
    kept = [part for part in parts if part]
    return joined(" ", [*(Message("%(clause)s;", clause=part) for part in kept[:-1]), *kept[-1:]])


def with_full_stop(text: Text) -> Text:
    return joined("", [text, "."])


def alphabetical(texts: Iterable[Text]) -> list[Text]:
    """Sorted by their English, so that a roster is the same whoever's request it was priced for."""
    return sorted(texts, key=in_english)


def text_of(error: Exception) -> Text:
    """What an error was raised with, as in ValueError(Message("is missing")), still waiting for its reader."""
    if len(error.args) == 1 and isinstance(error.args[0], Message | Joined):
        return error.args[0]
    return str(error)


def in_english(text: Text) -> str:
    """For files and the API, which are the same in every language, and for an order that must be."""
    return _shown(text, _ENGLISH)


def _shown(value: Value, language: Language) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(value) if abs(value) < FIRST_WITH_A_MARK else f"{value:,}".replace(",", language.thousands_mark())
    if isinstance(value, Joined):
        return value.separator.join(_shown(part, language) for part in value.parts)
    values = dict(value.values)
    count = values.get("count")
    if value.plural_code and isinstance(count, int):
        wording = language.ngettext(value.code, value.plural_code, count)
    else:
        wording = language.gettext(value.code).rpartition(_AFTER_CONTEXT)[2]
    if not values:
        return wording  # so a % in it is only a per cent sign
    return wording % {name: _shown(part, language) for name, part in values.items()}
