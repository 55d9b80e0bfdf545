"""docs/spells-in-play.md says which spells count in the dice, and must agree with the data."""

from dataclasses import replace

import pytest

from rules.engine.legions.catalogue import book
from rules.engine.legions.play.spells import WORKINGS, item_rule, spell_rule
from tests.helpers import ROOT


@pytest.fixture(scope="module")
def rows():
    """Of the manual's tables: by its first cell, the rest of each row."""
    lines = (ROOT / "docs" / "spells-in-play.md").read_text(encoding="utf-8").splitlines()
    table_rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]
    return {first: rest for first, *rest in table_rows}


def counts(spell):
    return spell_rule(spell, "").working.counts_in_the_dice


def listed(spells):
    return ", ".join(f"{spell.level} {spell.name}" for spell in spells)


@pytest.mark.parametrize("realm", book().realms.values(), ids=list(book().realms))
def test_the_manual_lists_a_realms_spells_as_the_data_has_them(rows, realm):
    spells = [spell for spell in book().spells.values() if spell.realm == realm.key]

    counted, reminders = rows[realm.name]

    assert counted == listed(spell for spell in spells if counts(spell))
    assert reminders == listed(spell for spell in spells if not counts(spell))


def test_the_manual_lists_the_potions_and_staffs_that_count(rows):
    rules = filter(None, map(item_rule, book().items.values()))

    assert ", ".join(sorted(str(rule.name) for rule in rules if rule.working.counts_in_the_dice)) in rows


def test_an_invented_spell_is_a_reminder():
    assert not counts(replace(book().spells["spirit-3"], key="own.bless"))


def test_every_working_is_that_of_a_spell_in_the_book():
    assert set(WORKINGS) <= set(book().spells)
