"""An admin's change to an entry is told to the players of each army that has it."""

import pytest

from armybuilder.models import Army
from rules.catalogue import current_revision
from rules.models import Item, MeleeWeapon, Mount, Race, Trait
from tests.commands import page_of, send, type_in
from tests.helpers import WARRIORS, give_army
from tests.made_up_language import unmarked_words


def edit(model, key, **fields):
    entry = model.objects.get(key=key)
    for name, value in fields.items():
        setattr(entry, name, value)
    entry.save()


def notice_on(page):
    return [str(line) for line in page.context["rule_changes"]]


def notice_for(client, army):
    return notice_on(client.get(page_of(army)))


def test_a_new_price_names_the_entry_the_units_and_the_total(owner, army):
    edit(Trait, "steadfast", points=26)

    assert notice_for(owner, army) == [
        "Steadfast: points went from 10 to 26.",
        "The price of Dwarf Warriors changed by +16 a stand.",
        "The total went from 2,924 to 3,052.",
    ]


@pytest.mark.parametrize(
    ("model", "key", "fields", "line"),
    [
        (Race, "dwarf", {"name": "Duergar"}, "Dwarf is now called Duergar."),
        (Trait, "shock", {"retired": True}, "Shock is retired. What has it keeps it."),
        (Trait, "shock", {"summary": "Hits harder."}, "The rule of Shock now reads: Hits harder."),
        (MeleeWeapon, "lance", {"charging_to_wound": 2}, "Lance: bonus to wound when charging went from 1 to 2."),
        (MeleeWeapon, "lance", {"braces": True}, "Lance: “braces” now applies."),
    ],
)
def test_a_change_at_the_same_price_is_named(owner, army, model, key, fields, line):
    edit(model, key, **fields)

    assert notice_for(owner, army) == [line]


def test_a_change_to_an_entry_that_the_army_lacks_says_nothing(owner, army):
    edit(Mount, "wolf", name="Warg", move=3)

    assert notice_for(owner, army) == []


def test_a_change_of_legality_is_told(owner):
    army = give_army(owner, {**WARRIORS, "copies": 2, "items": ["Goblin War Drums"]})
    edit(Item, "goblin-war-drums", kind="weapon")

    assert notice_for(owner, army)[1:] == ["There is a new problem with Dwarf Warriors.", "That made it illegal."]


def test_opening_an_army_rewrites_nothing(owner, army):
    edit(Trait, "steadfast", points=26)
    before = list(Army.objects.values())

    owner.get(page_of(army))

    assert list(Army.objects.values()) == before


def test_notices_pile_up_through_edits(owner, unit):
    edit(Race, "dwarf", name="Duergar")
    type_in(owner, unit, copies=2)
    edit(Mount, "boar", name="Hog")

    reply = type_in(owner, unit, name="Hogs", notes="Still told")

    assert notice_on(reply) == ["Dwarf is now called Duergar.", "Boar is now called Hog."]


def test_a_stored_notice_is_in_its_readers_language(owner, army, unit, request):
    edit(Trait, "shock", retired=True)
    type_in(owner, unit, copies=2)

    request.getfixturevalue("made_up_language")

    assert unmarked_words(notice_for(owner, army)[0]) == []


def test_a_dismissed_notice_goes(owner, army):
    edit(Trait, "steadfast", points=26)

    send(owner, "builder:accept-rules", army, revision=current_revision())

    assert notice_for(owner, army) == []


def test_dismissing_does_not_hide_a_change_that_was_not_shown(owner, army):
    edit(Race, "dwarf", name="Duergar")
    shown = current_revision()
    edit(Mount, "boar", name="Hog")

    send(owner, "builder:accept-rules", army, revision=shown)

    assert "Boar is now called Hog." in notice_for(owner, army)


def test_an_army_last_written_by_format_1_is_told_too(owner, army):
    del army.receipt["entries"], army.receipt["notices"]
    army.receipt["unseen"] = "2,900 became 2,924"
    army.save()
    edit(Race, "dwarf", name="Duergar")

    assert notice_for(owner, army) == ["2,900 became 2,924", "Dwarf is now called Duergar."]
