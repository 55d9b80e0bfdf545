"""An army that names a missing entry opens, and no one army takes down a page that lists it."""

import pytest
from django.db import connection

from armybuilder.armies.services import create_army
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Unit
from rules.models import Mount
from tests.commands import add_unit, type_in
from tests.helpers import codes, read, roster_of, url

MISSING = [
    {"race": "gone-00000000"},
    {"mount": "gone-00000000"},
    {"weapons": ["gone-00000000"]},
    {"traits": ["gone-00000000:2"]},
    {"scrolls": [{"realm": "gone-00000000", "level": 1}]},
]
LISTING_PAGES = ["/", "/bin/", "/odds/", "/odds/armies/", "/account/download/"]


def spoil(unit, **fields):
    Unit.objects.filter(pk=unit.pk).update(document={**unit.document, **fields})
    Army.objects.filter(pk=unit.army_id).update(summary={})


@pytest.mark.parametrize("fields", MISSING, ids=lambda fields: next(iter(fields)))
def test_a_unit_with_a_missing_entry_opens_flagged(owner, army, unit, fields):
    spoil(unit, **fields)
    pages = [url("builder:unit", unit), url("sharing:print", army), url("exchange:export", army) + "?format=csv"]

    assert {owner.get(page).status_code for page in pages} == {200}
    assert "missing-entry" in codes(roster_of(army).cards[-1].problems)


def test_a_change_to_such_a_unit_clears_the_flag(owner, army, unit):
    spoil(unit, mount="gone-00000000")

    type_in(owner, unit, name="On foot")

    assert "missing-entry" not in codes(roster_of(army).cards[-1].problems)


@pytest.mark.parametrize("page", LISTING_PAGES)
def test_an_army_that_cannot_be_read_spoils_no_list(owner, unit, page):
    spoil(unit, stands="many")

    assert owner.get(page).status_code == 200


def test_an_entry_deleted_since_a_file_was_read_is_not_stored(army):
    goat = Mount.objects.create(name="Goat", move=7)
    design = read({"race": "Dwarf", "mount": "Goat"}, live=True)
    goat.delete()

    with pytest.raises(Refused, match="no longer has"):
        create_army(army.owner, design)


def test_a_unit_is_added_where_a_bulk_insert_gives_no_ids(owner, army, monkeypatch):
    """As on SQLite before 3.35."""
    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)

    assert add_unit(owner, army).status_code == 200
    assert army.units.last().uses.exists()


def test_a_copy_cannot_hide_a_missing_entry(owner, army, unit):
    spoil(unit, race="gone-00000000")

    assert "Check that unit first" in owner.post(url("armies:duplicate", army)).text


def test_an_army_that_cannot_be_read_can_be_deleted_from_the_home_page(owner, army, unit):
    spoil(unit, stands="many")

    assert url("armies:delete", army) in owner.get("/").text
