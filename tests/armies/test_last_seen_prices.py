from armybuilder.models import Army
from rules.models import Item, Race, Trait
from tests.helpers import WARRIORS, give_army, save, url


def edit(model, key, **fields):
    entry = model.objects.get(key=key)
    for name, value in fields.items():
        setattr(entry, name, value)
    entry.save()


def test_the_owner_is_told_and_opening_rewrites_nothing(owner, army, unit):
    edit(Trait, "steadfast", points=26)
    before = list(Army.objects.values())
    for address in (url("builder:army", army), url("builder:unit", unit), url("builder:army", army)):
        assert "The rules changed: 2,924 is now 3,052; Dwarf Warriors +16 a stand." in owner.get(address).text
    assert "The rules changed" in owner.get("/").text
    assert list(Army.objects.values()) == before
    assert "rules changed" not in owner.post(url("builder:accept-rules", army), follow=True).text


def test_a_change_of_legality_alone_is_told(owner):
    army = give_army(owner, {**WARRIORS, "copies": 2, "items": ["Goblin War Drums"]})
    edit(Item, "goblin-war-drums", kind="weapon")
    assert "Dwarf Warriors has a new problem; it is now illegal." in owner.get(url("builder:army", army)).text


def test_a_page_that_was_already_open_is_told_with_its_next_save(owner, army, unit):
    edit(Trait, "steadfast", points=26)
    assert "Before your last edit the rules changed: 2,924 became 3,052" in save(owner, unit, copies=2).text
    save(owner, unit, copies=3)
    assert "rules changed" not in owner.get(url("builder:army", army)).text


def test_a_rename_or_retirement_says_nothing_and_drops_no_choice(owner, army, unit):
    edit(Race, "dwarf", name="Duergar")
    edit(Trait, "shock", retired=True)
    assert "rules changed" not in owner.get(url("builder:army", army)).text
    save(owner, unit, copies=2)
    assert "shock:2" in unit.document["traits"]
