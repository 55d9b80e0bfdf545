"""From a file's bytes to its text, and to a JSON document."""

import codecs
import json

import pytest

from rules.engine.files import MAX_BYTES, MAX_DEPTH, BadFile, NotText, TooDeep, TooLarge, decode, parse_json
from tests.made_up_language import unmarked_words

UNICODE_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN_NAMES = [
    "Björn",
    "Éowyn’s Guard",
    "Æsir – Úlfhéðnar",
    "Señor Niño",
    "“Mad” Jack",
    "ÅÄÖ åäö",
    "coding: cp1252 é",
]
OTHER_NAMES = ["Дружина", "矮人战士", "Ωμέγα", "Orcs 🐗"]


def sheet(name):
    return f"Name,Race,Stands,Weapons\r\n{name},Dwarf,4,Great Weapon\r\n"


def nested(levels):
    return b'{"inner": ' * (levels - 1) + b"{}" + b"}" * (levels - 1)


@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
@pytest.mark.parametrize("name", WESTERN_NAMES + OTHER_NAMES)
def test_a_short_file_in_unicode_is_read(name, encoding):
    assert decode(sheet(name).encode(encoding)).text == sheet(name)


@pytest.mark.parametrize("name", WESTERN_NAMES)
def test_a_short_file_in_windows_1252_is_read(name):
    assert decode(sheet(name).encode("cp1252")).text == sheet(name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ['{"name": "Dwarfs™", "units": []}', "Name\tRace\nDwarfs™\tDwarf\n"])
def test_a_symbol_near_the_start_does_not_change_how_a_file_is_read(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_a_big_endian_byte_order_mark_is_read():
    assert decode(codecs.BOM_UTF16_BE + sheet("Björn").encode("utf-16-be")).text == sheet("Björn")


def test_a_doubled_byte_order_mark_is_dropped():
    assert decode(codecs.BOM_UTF8 + sheet("Björn").encode("utf-8-sig")).text == sheet("Björn")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_read(encoding):
    text = sheet("Warriors") * 500 + sheet("Björn")

    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x81\x8d\x90", sheet("A").encode("utf-32")])
def test_other_bytes_are_refused(data):
    with pytest.raises(NotText):
        decode(data)


@pytest.mark.parametrize("name", ["A\0B", "A\0BC"])
def test_a_stray_nul_is_refused_and_not_taken_for_a_sign_of_utf_16(name):
    with pytest.raises(NotText):
        decode(sheet(name).encode())


@pytest.mark.parametrize("data", [b"", b" \r\n", codecs.BOM_UTF8])
def test_an_empty_file_is_refused(data):
    with pytest.raises(BadFile, match="The file is empty"):
        decode(data)


def test_a_file_of_the_largest_size_is_read():
    assert parse_json(b"{}".ljust(MAX_BYTES)) == {}


def test_a_larger_file_is_refused():
    with pytest.raises(TooLarge):
        parse_json(b"{}".ljust(MAX_BYTES + 1))


@pytest.mark.parametrize("encoding", [*UNICODE_ENCODINGS, "utf-32"])
def test_json_is_read_in_every_encoding_of_unicode(encoding):
    assert parse_json('{"name": "Þórr™"}\r\n'.encode(encoding)) == {"name": "Þórr™"}


def test_json_in_another_encoding_is_refused_with_its_line():
    with pytest.raises(BadFile, match="line 2: this is not UTF-8 text"):
        parse_json('{\n"name": "Björn"}'.encode("cp1252"))


def test_the_deepest_nesting_is_read():
    assert parse_json(nested(MAX_DEPTH)) == json.loads(nested(MAX_DEPTH))


@pytest.mark.parametrize("data", [nested(MAX_DEPTH + 1), b"[" * 100_000], ids=["one level more", "far more"])
def test_deeper_nesting_is_refused(data):
    with pytest.raises(TooDeep):
        parse_json(data)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b'{\n"units": [,]}', "line 2, column 11: this is not valid JSON (Expecting value)."),
        (b"\n" * 1_000 + b"{,}", "line 1001, column 2: this is not valid JSON"),
        (b"[]", "The file must hold one JSON object, between { and }."),
        (b'{"points_limit": ' + b"9" * 5_000 + b"}", "The file holds a number with thousands of digits."),
        (b'{"copies": 1, "copies": 2}', 'The key "copies" stands twice in one object. Keep one.'),
        (b'{"name": "a", "name": "b"}', 'The key "name" stands twice in one object named "a". Keep one.'),
    ],
    ids=["syntax", "a late line", "a list", "a huge number", "a key twice", "a key twice, in a named object"],
)
def test_bad_json_is_refused_with_its_cause(data, fault):
    with pytest.raises(BadFile) as refused:
        parse_json(data)

    assert str(refused.value).startswith(fault)


def test_a_refusal_is_in_its_readers_language(made_up_language):
    assert unmarked_words(str(TooLarge())) == []


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_with_no_byte_order_mark_that_starts_with_symbols_is_read(encoding):
    text = "★☆⚔™•…★☆⚔™•…\nName,Race\nA,Elf\n"

    assert decode(text.encode(encoding)).text == text
