import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from armybuilder.armies import editor
from armybuilder.armies.loading import load
from armybuilder.builder.services.undo import next_steps
from armybuilder.models import Army, EntryUse, Unit
from rules.models import Mount
from tests.helpers import TUSKERS, WARRIORS, give_army, roster_of, save, url
from tests.made_up_language import unmarked_words


def state_of(army):
    """All that undo must put back."""
    loaded = load(Army.objects.get(pk=army.pk))
    return {
        "design": loaded.design,
        "unit ids": [unit.pk for unit in loaded.units],
        "entry uses": sorted(EntryUse.objects.filter(unit__army=army).values_list("unit", "group", "key")),
    }


def undo(client, army, number=None):
    return client.post(url("builder:undo", army), {"step": number or next_steps(army).undo.number}, follow=True)


def redo(client, army, number=None):
    return client.post(url("builder:redo", army), {"step": number or next_steps(army).redo.number}, follow=True)


def flash_on(page):
    (message,) = page.context["messages"]
    return str(message)


def add(client, army, unit):
    client.post(url("builder:add-unit", army), {"category": "common"})


def duplicate(client, army, unit):
    client.post(url("builder:duplicate-unit", unit))


def remove(client, army, unit):
    client.post(url("builder:remove-unit", unit))


def move_up(client, army, unit):
    client.post(url("builder:move-unit", unit), {"direction": "up"})


def change_mount(client, army, unit):
    save(client, unit, mount="" if unit.document["mount"] else "wolf")


def raise_limit(client, army, unit):
    army.refresh_from_db()
    save(client, army, points_limit=army.document["points_limit"] + 1)


ACTIONS = [add, duplicate, remove, move_up, change_mount, raise_limit]


@given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9)), min_size=3, max_size=8))
@example([(action, 2) for action in ACTIONS])
@settings(max_examples=12)
def test_undo_walks_back_through_every_change_and_redo_forward(owner, actions):
    army = give_army(owner, WARRIORS, TUSKERS, WARRIORS, WARRIORS)
    states = [state_of(army)]
    for action, pick in actions:
        units = list(army.units.all())
        if units:
            action(owner, army, units[pick % len(units)])
        if state_of(army) != states[-1]:
            states.append(state_of(army))

    for earlier in reversed(states[:-1]):
        undo(owner, army)
        assert state_of(army) == earlier
    for later in states[1:]:
        redo(owner, army)
        assert state_of(army) == later


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (add, "adding Dwarf troops"),
        (duplicate, "duplicating Dwarf Warriors"),
        (remove, "removing Dwarf Warriors"),
        (move_up, "moving Dwarf Warriors"),
        (change_mount, "changing the mount of Dwarf Warriors"),
        (raise_limit, "changing the points limit in the settings"),
    ],
)
def test_a_step_says_what_was_done(owner, action, words):
    army = give_army(owner, WARRIORS, WARRIORS)

    action(owner, army, army.units.last())

    assert next_steps(army).undo.label == words


@pytest.mark.parametrize("action", ACTIONS)
def test_a_step_is_described_in_the_language_of_the_player_who_took_it(owner, made_up_language, action):
    army = give_army(owner, WARRIORS, WARRIORS)

    action(owner, army, army.units.last())

    assert unmarked_words(next_steps(army).undo.label) == []


def test_undo_says_what_it_undid(owner, army, unit):
    save(owner, unit, name="Boars")

    assert flash_on(undo(owner, army)) == "Undid changing the name of Boars."


def test_redo_says_what_it_redid(owner, army, unit):
    save(owner, unit, name="Boars")
    undo(owner, army)

    assert flash_on(redo(owner, army)) == "Redid changing the name of Boars."


def test_undoing_a_change_to_a_unit_opens_that_unit(owner, army, unit):
    save(owner, unit, copies=2)

    assert undo(owner, army).request["PATH_INFO"] == url("builder:unit", unit)


@pytest.mark.parametrize("action", [add, remove, move_up, raise_limit])
def test_undoing_any_other_step_opens_the_army(owner, action):
    army = give_army(owner, WARRIORS, WARRIORS)
    action(owner, army, army.units.last())

    assert undo(owner, army).request["PATH_INFO"] == url("builder:army", army)


def test_a_run_of_typing_is_one_step(owner, army, unit):
    for text in ("B", "Bo", "Boars"):
        save(owner, unit, ["name"], name=text, runs="name:1")

    undo(owner, army)

    assert roster_of(army).cards[1].name == "Dwarf Tuskers"


def test_a_second_run_of_typing_is_a_step_of_its_own(owner, army, unit):
    save(owner, unit, ["name"], name="Boars", runs="name:1")
    save(owner, unit, ["name"], name="Boars!", runs="name:2")

    undo(owner, army)

    assert roster_of(army).cards[1].name == "Boars"


def test_two_clicks_in_one_save_are_two_steps(owner, army, unit):
    save(owner, unit, mount="wolf", size="6")

    assert army.steps.count() == 2


def test_a_new_change_ends_redo(owner, army, unit):
    save(owner, unit, copies=2)
    undo(owner, army)
    unit.refresh_from_db()

    save(owner, unit, copies=3)

    assert next_steps(army).redo is None


def test_undo_makes_an_open_tab_stale(owner, army, unit):
    save(owner, unit, copies=2)

    undo(owner, army)

    assert save(owner, unit, version=2, name="X").status_code == 409


def test_undo_works_though_another_unit_has_changed_elsewhere(owner, army, unit):
    save(owner, unit, copies=2)
    save(owner, army.units.first(), tab="two", copies=5)

    undo(owner, army, number=1)

    assert [card.copies for card in roster_of(army).cards] == [5, 1]


def test_undo_is_refused_if_its_unit_has_changed_elsewhere(owner, army, unit):
    save(owner, unit, copies=2)
    save(owner, unit, tab="two", name="Elsewhere")
    before = state_of(army)

    page = undo(owner, army, number=1)

    assert flash_on(page).startswith("Cannot undo changing the copies of Dwarf Tuskers: it has since changed")
    assert state_of(army) == before


def test_undoing_a_move_is_refused_if_the_units_have_moved_back(owner):
    army = give_army(owner, WARRIORS, WARRIORS)
    move_up(owner, army, army.units.last())
    move_up(owner, army, army.units.last())

    assert "it has since changed" in flash_on(undo(owner, army, number=1))


def test_a_step_cannot_be_undone_twice(owner, army, unit):
    save(owner, unit, copies=2)
    undo(owner, army, number=1)

    assert flash_on(undo(owner, army, number=1)).startswith("There is nothing to undo")


def test_a_step_that_stands_cannot_be_redone(owner, army, unit):
    save(owner, unit, copies=2)

    assert flash_on(redo(owner, army, number=1)).startswith("There is nothing to redo")


def test_undo_refuses_to_bring_back_a_deleted_entry(owner, army, unit):
    goat = Mount.objects.create(name="Goat", move=7)
    save(owner, unit, mount=goat.key)
    save(owner, unit, mount="")
    goat.delete()

    assert "deleted from the catalogue" in flash_on(undo(owner, army))


def test_the_history_keeps_only_its_latest_steps(owner, army, unit, monkeypatch):
    monkeypatch.setattr(editor, "MAX_STEPS", 3)

    for copies in range(2, 7):
        save(owner, unit, copies=copies)

    assert sorted(step.number for step in army.steps.all()) == [3, 4, 5]


def test_a_removed_unit_is_deleted_once_undo_cannot_bring_it_back(owner, army, unit, monkeypatch):
    monkeypatch.setattr(editor, "MAX_STEPS", 1)
    remove(owner, army, army.units.first())

    remove(owner, army, unit)

    assert list(Unit.with_removed.filter(army=army)) == [unit]
