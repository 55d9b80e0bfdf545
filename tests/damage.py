"""What the fuzzing shares: ways to spoil a sound file or form."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from html import unescape

from django.core.cache import cache
from django.db import transaction
from hypothesis import strategies as st

BAD_NUMBERS = ["-1", "0", "1", "1.5", "1e999", "nan", "9" * 20, "9" * 5_000, "٣", "²"]
BAD_TEXTS = ["", " ", "\0", "a\0b", "\ud800", "x" * 6_000, "\r\n", "\u202e", "😀"]
BAD_SYNTAX = ["[" * 3_000, "{}", "a:b:c", "(", "%00", "../", "http://[", "on"]

words = st.sampled_from(BAD_NUMBERS + BAD_TEXTS + BAD_SYNTAX) | st.text(max_size=8)
deep_lists = st.integers(20, 60).map(lambda depth: json.loads("[" * depth + "]" * depth))
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | words | deep_lists,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)

# Values that some field takes, at the edge of what it does. They get past a reader, to whatever uses the value.
EDGE_NUMBERS = [0, 1, 2, 5, 6, 12, 99, 100, 999, 1_000_000, -1, -3]
EDGE_TEXTS = ["", "A", "0001-01-01T00:00", "9999-12-31T23:59", "2030-03-31T02:30", "2,5", "99D6", "%(name)s", "{0}"]
edge_words = st.sampled_from([*map(str, EDGE_NUMBERS), *EDGE_TEXTS])


@contextmanager
def rolled_back():
    """So that one example's rows, and its share of the rate limits, are not the next one's."""
    cache.clear()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


# Files


def places_in(holder):
    """Every value of a JSON document, as the list or object that holds it and its key there."""
    keys = holder if isinstance(holder, dict) else range(len(holder))
    for key in keys:
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])


@st.composite
def damaged(draw, text):
    """The JSON with one or two of its values replaced."""
    document = json.loads(text)
    for holder, key in draw(st.lists(st.sampled_from(list(places_in(document))), min_size=1, max_size=2)):
        holder[key] = draw(json_values)
    return json.dumps(document)


@st.composite
def muddled(draw, text):
    """The JSON with a value left out, doubled, or changed for another of its type. Much of that is still accepted."""
    document = json.loads(text)
    places = list(places_in(document))
    holder, key = draw(st.sampled_from(places))
    candidates = [*EDGE_NUMBERS, *EDGE_TEXTS, True, False, [], {}, *(other[its_key] for other, its_key in places)]
    alike = [value for value in candidates if type(value) is type(holder[key])]
    match draw(st.sampled_from(["change", "change", "leave out", "double"])):
        case "leave out":
            del holder[key]
        case "double" if isinstance(holder, list):
            holder.append(deepcopy(holder[key]))
        case _:
            holder[key] = deepcopy(draw(st.sampled_from(alike or candidates)))
    return json.dumps(document)


def damaged_or_muddled(document):
    text = json.dumps(document)
    return muddled(text) | damaged(text)


@st.composite
def with_bytes_damaged(draw, content):
    """Cut short, or with a few bytes overwritten."""
    place = draw(st.integers(0, len(content) - 1))
    if draw(st.booleans()):
        return content[:place]
    flipped = bytes(byte ^ draw(st.integers(1, 255)) for byte in content[place : place + 3])
    return content[:place] + flipped + content[place + 3 :]


# Forms

_CONTROL = re.compile(r"<(?:input|button|textarea|select)\b[^>]*>(?:\s*(?:<optgroup[^>]*>\s*)?<option[^>]*>)?")


def fields_of(response):
    """Each control's name and a value that it could send, so that most of a form is right and the rest gets read."""
    fields = {}
    for control in _CONTROL.findall(response.content.decode(errors="replace")):
        name = re.search(r'\sname="([^"]+)"', control)
        value = re.search(r'\svalue="([^"]*)"', control)
        if name:
            fields.setdefault(name[1], unescape(value[1]) if value else "1")
    return fields


def spoilt_values(fields):
    """Other values for up to three of the fields."""
    return st.dictionaries(st.sampled_from(sorted(fields)), words, min_size=1, max_size=3)
