"""A made-up language in which every marked text is written in wide letters, so that unmarked text stands out.

Its catalogue is extracted from the source, as a translator's would be. Text that is built at run time is not in it.
"""

import json
import re
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.test import override_settings
from django.utils import translation

from armybuilder.games.legions.designer.fields import ROW_LISTS
from armybuilder.games.registry import GAMES
from rules.engine import DATA, warband
from rules.engine.legions.catalogue import book
from rules.engine.legions.entries import PLANES
from rules.engine.legions.stats import STATS
from scripts.translations.catalogues import wanted_texts
from scripts.translations.extracting import Marked, tables_in, tables_of

LANGUAGE = "xx"

_NOT_WORDS = re.compile(r"(%\(\w+\)[\w.]*?[sdfr]|%[sdr%]|\{\w*\}|<[^>]+>|&\w+;)")
_CODE = re.compile(r"[a-z0-9_:/.! -]+")  # a condition is several, as in "braced !charges"
_NEVER_TRANSLATED = re.compile(r'<(select|button)[^>]*\stranslate="no".*?</\1>', re.DOTALL)  # zones and languages
_WIDE = {letter: letter + 0xFEE0 for letter in [*range(ord("A"), ord("Z") + 1), *range(ord("a"), ord("z") + 1)]}


@contextmanager
def as_an_english_reader():
    """Within a test in the made-up language: for requests, and for what is worded outside one."""
    with override_settings(LANGUAGE_CODE="en-gb"), translation.override("en-gb"):
        yield


def widened(text):
    """The text in the made-up language. Placeholders and markup stay as they are."""
    parts = _NOT_WORDS.split(text)
    return "".join(part if place % 2 else part.translate(_WIDE) for place, part in enumerate(parts))


def marked_in_django():
    """Django brings its own translations of these: form errors, months and so on."""
    for folder in ("conf", "contrib/auth"):
        with Path(django.__path__[0], folder, "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            for message in read_po(file):
                singular, plural = message.id if message.pluralizable else (message.id, None)
                if singular:
                    yield Marked(singular, plural, message.context)


def write_catalogue(locale_folder):
    catalogue = Catalog(locale="en", fuzzy=False)  # the locale gives it English's two plural forms
    # Django can mark one English text with a plural and Muster without, and that needs an entry of each kind.
    with_plurals = Catalog(locale="en", fuzzy=False)
    for text in [*marked_in_django(), *wanted_texts()]:
        if text.plural:
            forms = (text.singular, text.plural)
            with_plurals.add(forms, tuple(map(widened, forms)), context=text.context)
        else:
            catalogue.add(text.singular, widened(text.singular), context=text.context)
    folders = [locale_folder / "singular", locale_folder / "plural"]
    for folder, messages in zip(folders, (catalogue, with_plurals), strict=True):
        path = folder / LANGUAGE / "LC_MESSAGES/django.mo"
        path.parent.mkdir(parents=True)
        with path.open("wb") as file:
            write_mo(file, messages)
    return folders


@cache
def names_pattern():
    """What stays as printed in every language: the names of games, entries and stats, and the shipped armies."""
    names = {"Muster", ROW_LISTS["extras"].blank.name, "Mark Sims", *PLANES, *(game.title for game in GAMES.values())}
    names |= {name for stat in STATS.values() for name in (stat.label, stat.short)}
    names |= {*warband.PROFILE.values(), warband.SAVE_HEADING}
    names |= {spell.name for spell in book().spells.values()}
    for table in (table for path in DATA.glob("*.toml") for table in tables_of(path)):
        names |= {table.get("name", ""), *table.get("rules", ()), *table.get("special_rules", ())}
        if isinstance(table.get("armour"), dict):
            names |= table["armour"].keys()
    armies = [json.loads(path.read_bytes()) for path in DATA.glob("*/*.json")]
    for table in tables_in(armies):
        names |= {table.get(key) for key in ("name", "text", "weapon", "list")}
        names |= {*table.get("abilities", ()), *table.get("special_rules", ())}
    longest_first = sorted((name for name in names if name and isinstance(name, str)), key=len, reverse=True)
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])")


def wording_in(data):
    """The texts in a script's data that it may show: not keys, codes, ids or addresses."""
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        return [text for part in data for text in wording_in(part)]
    return [data] if isinstance(data, str) and not _CODE.fullmatch(data) else []


class TextCollector(HTMLParser):
    """Gathers all that a player can read or hear on a page."""

    SPOKEN = ("aria-label", "aria-description", "title", "placeholder", "alt", "label")

    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.texts += [value for name, value in attributes.items() if name in self.SPOKEN or name.endswith("-label")]
        if attributes.get("property") in ("og:title", "og:description"):
            self.texts.append(attributes["content"])

    def handle_data(self, text):
        is_for_a_script = self.cdata_elem == "script"  # which is JSON, since no page has code inline
        self.texts += wording_in(json.loads(text)) if is_for_a_script else [text]


def unmarked_words(html, allowed=()):
    """The English on a page that was drawn in the made-up language, less names, links and what is `allowed`."""
    collector = TextCollector()
    collector.feed(_NEVER_TRANSLATED.sub("", html))
    found = []
    for text in collector.texts:
        text = re.sub(r"https?://\S+|\{(?:count|time)\}|%\(\w+\)s", "", text or "")  # a script fills those in
        for phrase in allowed:
            text = text.replace(phrase, "")
        # One letter alone is a figure, as in D6, or the heading of one.
        found += re.findall(r"[A-Za-z]{2,}(?:[ ,.']+[A-Za-z]+)*", names_pattern().sub("·", text))
    return sorted(set(found))
