import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.armies import editor as draft
from armybuilder.armies.loading import load
from armybuilder.builder.services.undo import next_steps
from armybuilder.models import Army, EntryUse, Unit
from rules.models import Mount
from tests.helpers import TUSKERS, WARRIORS, give_army, roster_of, save, url


def state(army):
    uses = sorted(EntryUse.objects.filter(unit__army=army).values_list("unit", "group", "key"))
    loaded = load(Army.objects.get(pk=army.pk))
    return loaded.design, [unit.pk for unit in loaded.units], uses


def press(client, army, verb, number=None):
    number = number or next_steps(army)[verb == "redo"].number
    return client.post(url(f"builder:{verb}", army), {"step": number}, follow=True)


ACTIONS = {
    "add": lambda client, army, unit: client.post(url("builder:add-unit", army)),
    "duplicate": lambda client, army, unit: client.post(url("builder:duplicate-unit", unit)),
    "remove": lambda client, army, unit: client.post(url("builder:remove-unit", unit)),
    "move": lambda client, army, unit: client.post(url("builder:move-unit", unit), {"direction": "up"}),
    "mount": lambda client, army, unit: save(client, unit, mount="" if unit.document["mount"] else "wolf"),
    "limit": lambda client, army, unit: save(client, army, points_limit=army.document["points_limit"] + 1),
}


@given(st.lists(st.tuples(st.sampled_from(list(ACTIONS)), st.integers(0, 9)), min_size=3, max_size=8))
@settings(max_examples=12)
def test_undo_walks_back_through_every_change_and_redo_forward(owner, actions):
    army = give_army(owner, WARRIORS, TUSKERS, WARRIORS, WARRIORS)
    states = [state(army)]
    for action, pick in actions:
        if units := list(army.units.all()):
            ACTIONS[action](owner, army, units[pick % len(units)])
            states += [state(army)] if state(army) != states[-1] else []
    for verb, expected in [*(("undo", s) for s in states[-2::-1]), *(("redo", s) for s in states[1:])]:
        press(owner, army, verb)
        assert state(army) == expected


def test_a_run_of_typing_is_one_step_and_each_click_is_its_own(owner, army, unit):
    for text in ("B", "Bo", "Boars"):
        save(owner, unit, ["name"], name=text, runs="name:1")
    save(owner, unit, ["name"], name="Boars!", runs="name:2")
    save(owner, unit, mount="wolf", size="6")
    assert army.steps.count() == 4
    for _ in range(3):
        press(owner, army, "undo")
    assert roster_of(army).cards[1].name == "Boars"
    assert "Undid changing the name of Boars." in press(owner, army, "undo").text
    assert roster_of(army).cards[1].name == "Dwarf Tuskers"


def test_a_new_change_ends_redo(owner, army, unit):
    save(owner, unit, copies=2)
    press(owner, army, "undo")
    unit.refresh_from_db()
    save(owner, unit, copies=3)
    assert next_steps(army)[1] is None


def test_undo_refuses_if_the_unit_has_changed_elsewhere_but_not_if_another_has(owner, army, unit):
    save(owner, unit, copies=2)
    save(owner, army.units.first(), tab="two", copies=5)
    press(owner, army, "undo", 1)
    assert [card.copies for card in roster_of(army).cards] == [5, 1]

    save(owner, army.units.first(), tab="three", name="Elsewhere")
    before = state(army)
    assert "it has since changed in another tab" in press(owner, army, "undo", 2).text
    assert state(army) == before


def test_undo_refuses_to_bring_back_a_deleted_entry(owner, army, unit):
    goat = Mount.objects.create(name="Goat", move=7)
    save(owner, unit, mount=goat.key)
    save(owner, unit, mount="")
    goat.delete()
    assert "deleted from the catalogue" in press(owner, army, "undo").text


def test_history_is_bounded(owner, army, unit, monkeypatch):
    monkeypatch.setattr(draft, "MAX_STEPS", 3)
    owner.post(url("builder:remove-unit", army.units.first()))
    for copies in range(2, 7):
        save(owner, unit, copies=copies)
    owner.post(url("builder:remove-unit", unit))
    assert (army.steps.count(), list(Unit.with_removed.filter(army=army))) == (3, [unit])


def test_edits_to_different_units_both_stand_and_a_stale_one_is_told(owner, army, unit):
    assert save(owner, army.units.first(), tab="two", version=1, copies=4).status_code == 200
    assert save(owner, unit, tab="one", version=1, copies=2).status_code == 200
    stale = save(owner, unit, tab="two", version=1, copies=9)
    assert (stale.status_code, json.loads(stale["Muster-Save"])) == (409, {"version": 2})
    assert [card.copies for card in roster_of(army).cards] == [4, 2]


def test_undo_makes_an_open_tab_stale(owner, army, unit):
    save(owner, unit, copies=2)
    press(owner, army, "undo")
    assert save(owner, unit, version=2, name="X").status_code == 409


@pytest.mark.parametrize(
    ("theirs", "mine", "expected"),
    [
        ({"traits": ["shock:2", "drilled"]}, {"traits": ["trample:1", "shock:2", "fearless"]},
         {"traits": ["shock:2", "drilled", "fearless"]}),
        ({"traits": ["terror"]}, {"traits": ["terror"]}, {"traits": ["terror"]}),
        ({"might": 6}, {"attacks": ""}, {"stats": {"might": 6}}),
        ({"name": "Theirs", "copies": 2}, {"name": "Mine"}, {"name": "Mine", "copies": 2}),
        ({"size": "character"}, {"size": "6"}, {"kind": "multi", "stands": 6}),
    ],
)  # fmt: skip
def test_adding_my_changes_keeps_the_other_tabs_too(owner, unit, theirs, mine, expected):
    base = json.dumps(unit.document)
    save(owner, unit, tab="two", **theirs)
    assert save(owner, unit, list(mine), base=base, **mine).status_code == 200
    assert {field: unit.document[field] for field in expected} == expected
