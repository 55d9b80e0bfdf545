"""What can be wrong with a translation, short of its sense."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"%\(\w+\)[\w.]*?[sdfr]|\{\w+\}")
_COUNTS = {"%(count)s", "{count}"}  # "One unit" needs none, where "%(count)s units" does
# Tags, and the signs that a page or Python's % would read as code.
_MARKUP = re.compile(r"<[^<>]+>|&\w+;|%%|[%<>]")


def faults_in(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id:
            yield from (f"{message.id!r}: {fault}" for fault in faults_of(message))


def faults_of(message: Message) -> Iterator[str]:
    originals = _forms(message.id)
    translations = _forms(message.string or "")
    if message.fuzzy or not all(translations):
        yield "has no translation"
        return
    for place, translation in enumerate(translations):
        original = originals[min(place, len(originals) - 1)]
        yield from _faults_of_form(translation, original, originals)


def _forms(wording: str | tuple[str, ...] | list[str]) -> list[str]:
    return [wording] if isinstance(wording, str) else list(wording)


def _faults_of_form(translation: str, original: str, originals: list[str]) -> Iterator[str]:
    used = set(_PLACEHOLDER.findall(translation))
    needed = set(_PLACEHOLDER.findall(original))
    on_offer = set(_PLACEHOLDER.findall(" ".join(originals)))
    if len(originals) > 1 and original == originals[0]:
        needed -= _COUNTS
    for placeholder in sorted(needed - used):
        yield f"lacks {placeholder}"
    for placeholder in sorted(used - on_offer):
        yield f"has {placeholder}, which nothing fills in"
    if _markup(translation) != _markup(original):
        yield "has other tags, or other % signs, than the English"
    if translation.count('"') > original.count('"'):
        yield "has a straight quotation mark, which would end a page's attribute"


def _markup(text: str) -> Counter[str]:
    return Counter(_MARKUP.findall(_PLACEHOLDER.sub("", text)))
