"""A language's catalogue: the .po file that people edit, and the two .mo files that Django reads."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scripts.environment import ROOT
from scripts.translations.extracting import Marked, marked_texts

LOCALES = ROOT / "armybuilder/locale"
SCRIPTS_FOLDER = "static/js/"
HEADER = "# Muster's words. See docs/languages.md, and the glossary in the folder above."


def languages() -> list[str]:
    return sorted(path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/django.po"))


def source_path(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES/django.po"


@cache
def wanted_texts() -> dict[Marked, list[str]]:
    """Every text that needs a translation, and the files that it is in."""
    places: dict[Marked, list[str]] = {}
    for place, text in marked_texts():
        places.setdefault(text, []).append(place)
    return places


def read(language: str) -> Catalog:
    """An empty one for a new language."""
    if not source_path(language).exists():
        return Catalog(locale=language, project="Muster", header_comment=HEADER, fuzzy=False)
    with source_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(former: Catalog) -> Catalog:
    """With today's texts, and the translations that it had. A text that was reworded needs a new one."""
    catalogue = Catalog(header_comment=former.header_comment, fuzzy=False)
    catalogue.mime_headers = former.mime_headers
    for text, places in wanted_texts().items():
        wording = (text.singular, text.plural) if text.plural else text.singular
        message = catalogue.add(wording, locations=[(place, 0) for place in places], context=text.context)
        known = former.get(text.singular, text.context)
        if known and known.id == wording:
            message.string = known.string
            message.user_comments = known.user_comments
            message.flags = known.flags
    return catalogue


def files_for(language: str, catalogue: Catalog) -> dict[Path, bytes]:
    """A battle's page fetches the scripts' words alone, so those are compiled apart too."""
    source = BytesIO()
    write_po(source, catalogue, width=120, include_lineno=False)
    messages = [message for message in catalogue if message.id]
    for_scripts = [message for message in messages if _is_in_a_script(message)]
    path = source_path(language)
    return {
        path: source.getvalue(),
        path.with_name("django.mo"): _compiled(catalogue, messages),
        path.with_name("djangojs.mo"): _compiled(catalogue, for_scripts),
    }


def _is_in_a_script(message: Message) -> bool:
    return any(place.startswith(SCRIPTS_FOLDER) for place, _line in message.locations)


def _compiled(whole: Catalog, messages: list[Message]) -> bytes:
    part = Catalog(fuzzy=False)
    part.mime_headers = whole.mime_headers
    for message in messages:
        part[message.id] = message
    content = BytesIO()
    write_mo(content, part)
    return content.getvalue()
