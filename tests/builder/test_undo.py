import pytest
from django.contrib.auth.models import User
from hypothesis import example, given, settings
from hypothesis import strategies as st

from armybuilder.armies import editor
from armybuilder.armies.loading import load
from armybuilder.builder.services.undo import next_steps
from armybuilder.models import Army, EntryUse, Unit
from rules.models import Mount
from tests.commands import add_unit, choose, notice, page_of, redo, refusal, send, set_field, type_in, undo
from tests.helpers import TUSKERS, WARRIORS, give_army, roster_of
from tests.made_up_language import unmarked_words


def state_of(army):
    """All that undo must put back."""
    loaded = load(Army.objects.get(pk=army.pk))
    return {
        "design": loaded.design,
        "unit ids": [unit.pk for unit in loaded.units],
        "entry uses": sorted(EntryUse.objects.filter(unit__army=army).values_list("unit", "group", "key")),
    }


def next_undo(army):
    return next_steps(army, army.owner).undo


def add(client, army, unit):
    add_unit(client, army)


def duplicate(client, army, unit):
    send(client, "builder:duplicate-unit", unit)


def remove(client, army, unit):
    send(client, "builder:remove-unit", unit)


def move_up(client, army, unit):
    send(client, "builder:move-unit", unit, direction="up")


def change_mount(client, army, unit):
    choose(client, unit, "mount", "" if unit.document["mount"] else "wolf")


def add_extra(client, army, unit):
    send(client, "builder:add-row", unit, rows="extras", row=str(len(unit.document["extras"])))


def raise_limit(client, army, unit):
    army.refresh_from_db()
    type_in(client, army, points_limit=army.document["points_limit"] + 1)


ACTIONS = [add, duplicate, remove, move_up, change_mount, add_extra, raise_limit]


@pytest.mark.slow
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
        (change_mount, "choosing Wolf for Dwarf Warriors"),
        (raise_limit, "setting Points limit for the army"),
    ],
)
def test_a_step_says_what_was_done(owner, action, words):
    army = give_army(owner, WARRIORS, WARRIORS)

    action(owner, army, army.units.last())

    assert next_undo(army).label == words


@pytest.mark.parametrize("action", ACTIONS)
def test_a_step_is_described_in_the_language_of_the_player_who_took_it(owner, made_up_language, action):
    army = give_army(owner, WARRIORS, WARRIORS)

    action(owner, army, army.units.last())

    assert unmarked_words(next_undo(army).label) == []


def test_undo_says_what_it_undid(owner, army, unit):
    type_in(owner, unit, name="Boars")

    assert notice(undo(owner, army)) == "Undid setting Name for Dwarf Tuskers."


def test_redo_says_what_it_redid(owner, army, unit):
    type_in(owner, unit, name="Boars")
    undo(owner, army)

    assert notice(redo(owner, army)) == "Redid setting Name for Dwarf Tuskers."


def test_the_page_says_which_step_is_next_before_undo_is_pressed(owner, army, unit):
    assert "Undo: choosing Wolf for Dwarf Tuskers" in choose(owner, unit, "mount", "wolf").text


def test_undo_stays_on_the_page_that_is_open(owner, army, unit):
    raise_limit(owner, army, unit)

    assert undo(owner, army, page=page_of(unit))["Muster-Page"] == page_of(unit)


def test_a_run_of_typing_is_one_step(owner, army, unit):
    for text in ("B", "Bo", "Boars"):
        set_field(owner, unit, "name", text=text, was=unit.document["name"], run="1")

    undo(owner, army)

    assert roster_of(army).cards[1].name == "Dwarf Tuskers"


def test_a_second_run_of_typing_is_a_step_of_its_own(owner, army, unit):
    set_field(owner, unit, "name", text="Boars", was="Dwarf Tuskers", run="1")
    set_field(owner, unit, "name", text="Boars!", was="Boars", run="2")

    undo(owner, army)

    assert roster_of(army).cards[1].name == "Boars"


def test_a_new_change_ends_redo(owner, army, unit):
    type_in(owner, unit, copies=2)
    undo(owner, army)

    type_in(owner, unit, copies=3)

    assert refusal(redo(owner, army)) == "You have nothing to redo."


def test_a_repeat_of_one_undo_takes_back_no_second_step(owner, army, unit):
    type_in(owner, unit, copies=2, name="Boars")

    undo(owner, army, id="1")
    undo(owner, army, id="1")

    assert roster_of(army).cards[1].copies == 2


def test_undo_does_nothing_if_the_step_that_it_named_is_no_longer_next(owner, army, unit):
    type_in(owner, unit, copies=2, name="Boars")
    before = state_of(army)

    assert "another tab" in refusal(undo(owner, army, step=1))
    assert state_of(army) == before


def test_undo_refuses_to_bring_back_a_deleted_entry(owner, army, unit):
    goat = Mount.objects.create(name="Goat", move=7)
    choose(owner, unit, "mount", goat.key, "")
    goat.delete()

    assert "deleted from the catalogue" in refusal(undo(owner, army))


# Two people


def test_nobody_can_undo_anothers_step(owner, friend, army, unit):
    type_in(friend, unit, copies=2)

    assert refusal(undo(owner, army)) == "You have nothing to undo."


def test_an_accounts_step_can_be_undone_on_its_other_device(owner, stranger, army, unit):
    User.objects.create_user("borri", password="a long pass phrase")
    type_in(owner, unit, copies=2)
    for device in (owner, stranger):
        device.post("/account/sign-in/", {"username": "borri", "password": "a long pass phrase"})

    undo(stranger, army)

    assert roster_of(army).cards[1].copies == 1


def test_undo_leaves_what_another_has_since_done_to_the_same_list(owner, friend, army, unit):
    choose(owner, unit, "traits", "drilled")
    choose(friend, unit, "traits", "fearless")

    undo(owner, army)

    assert army.units.last().document["traits"] == ["trample:1", "shock:2", "fearless"]


def test_undo_is_refused_by_name_if_another_has_since_changed_that_field(owner, friend, army, unit):
    choose(owner, unit, "armour.body", "heavy-armour")
    choose(friend, unit, "armour.body", "light-armour")
    before = state_of(army)

    assert "Somebody has since changed this: Body armour." in refusal(undo(owner, army))
    assert state_of(army) == before


def test_a_refused_step_does_not_block_those_behind_it(owner, friend, army, unit):
    type_in(owner, unit, name="Boars", copies=2)
    type_in(friend, unit, copies=3)
    undo(owner, army)

    undo(owner, army)

    assert str(roster_of(army).cards[1].title) == "Dwarf Tuskers × 3"


def test_undoing_an_addition_is_refused_once_another_has_worked_on_the_unit(owner, friend, army):
    add_unit(owner, army)
    type_in(friend, army.units.last(), notes="Mine now")

    assert "Notes" in refusal(undo(owner, army))


def test_a_new_change_does_not_end_anothers_redo(owner, friend, army, unit):
    type_in(owner, unit, copies=2)
    undo(owner, army)
    type_in(friend, unit, name="Boars")

    redo(owner, army)

    assert str(roster_of(army).cards[1].title) == "Boars × 2"


def test_undoing_a_move_is_refused_if_the_units_have_moved_back(owner, friend, army):
    duplicate(owner, army, army.units.last())
    move_up(owner, army, army.units.last())
    move_up(friend, army, army.units.last())

    assert "order of the units has since been changed" in refusal(undo(owner, army))


# The history's length


def test_the_history_keeps_only_its_latest_steps(owner, army, unit, monkeypatch):
    monkeypatch.setattr(editor, "MAX_STEPS", 3)

    for copies in range(2, 7):
        type_in(owner, unit, copies=copies)

    assert sorted(step.number for step in army.steps.all()) == [3, 4, 5]


def test_a_removed_unit_is_deleted_once_undo_cannot_bring_it_back(owner, army, unit, monkeypatch):
    monkeypatch.setattr(editor, "MAX_STEPS", 1)
    remove(owner, army, army.units.first())

    remove(owner, army, unit)

    assert list(Unit.with_removed.filter(army=army)) == [unit]
