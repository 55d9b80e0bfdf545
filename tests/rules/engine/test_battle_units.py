"""What each tap does to a battle's units."""

import pytest

from rules.engine.legions.play import actions
from rules.engine.legions.play.state import ENEMY, OWN, Status
from tests.helpers import RUNECALLER
from tests.rules.engine.battles import battle_of, battle_of_points, play_until, tap

# Units


@pytest.mark.parametrize(("wounds", "status"), [(5, None), (6, Status.UNSTEADY), (12, Status.DESTROYED)])
def test_wounds_set_a_units_status(wounds, status):
    log = battle_of()

    tap(log, "wound", side=ENEMY, unit=1, amount=wounds)

    assert log.state.pieces["1-1"].status is status


@pytest.mark.parametrize(("wounds", "score"), [(5, 0), (6, 400), (12, 800)])
def test_wounds_score_for_the_other_side(wounds, score):
    log = battle_of()

    tap(log, "wound", side=ENEMY, amount=wounds)

    assert log.score(OWN).total == score


def test_a_broken_unit_scores_its_points():
    log = battle_of()

    tap(log, "broken", side=ENEMY, amount=1)

    assert log.score(OWN).total == 800


def test_wounds_stop_at_none_left():
    log = battle_of()

    tap(log, "wound", amount=13)

    assert log.state.pieces["0-0"].wounds_left == 0


def test_a_destroyed_unit_takes_no_more_wounds():
    log = battle_of()
    tap(log, "wound", amount=12)

    assert tap(log, "wound", amount=1).reason == "already"


def test_healing_stops_at_a_units_starting_wounds():
    log = battle_of()
    tap(log, "wound", amount=1)

    tap(log, "wound", amount=-3)

    assert log.state.pieces["0-0"].wounds_left == 12


def test_a_character_can_pass_its_starting_wounds():
    log = battle_of(own=RUNECALLER)

    tap(log, "wound", amount=-1)

    character = log.state.pieces["0-0"]
    assert character.wounds_left == character.wounds + 1


def test_a_mage_spends_mana():
    log = battle_of(own=RUNECALLER)

    tap(log, "mana", amount=3)

    assert log.state.pieces["0-0"].mana == 9


def test_each_potion_and_scroll_is_ticked_by_itself():
    log = battle_of(own=RUNECALLER)
    for which in range(3):
        tap(log, "use", which=which, amount=1)

    tap(log, "use", which=1, amount=0)

    assert log.state.pieces["0-0"].used == {0, 2}


def test_figures_that_are_typed_in_add_to_those_before():
    log = battle_of()
    tap(log, "stats", stats={"might": 4, "attacks": 2})

    tap(log, "stats", stats={"might": 5})

    assert log.state.pieces["0-0"].stats == {"might": 5, "attacks": 2}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"do": "wound", "unit": 2, "amount": 1}, "gone"),
        ({"do": "mana", "amount": 1}, "no-mana"),
        ({"do": "use"}, "invalid"),
        ({"do": "hold", "which": 4, "amount": 1}, "invalid"),
        ({"do": "enemy", "figures": [100, 4]}, "invalid"),
        ({"do": "remove"}, "invalid"),
        ({"do": "roll", "amount": 1}, "invalid"),
        ({"do": "draw", "figures": [9, 1]}, "invalid"),
        ({"do": "draw", "figures": [1]}, "invalid"),
        ({"do": "terrain"}, "invalid"),
        ({"do": "roll-off", "figures": [7, 1]}, "invalid"),
        ({"do": "objective"}, "invalid"),
        ({"do": "claim", "amount": 1}, "gone"),
        ({"do": "dispel", "target": "no-such-spell"}, "spell-ended"),
    ],
)
def test_a_tap_that_does_not_fit_the_battle_is_skipped(fields, reason):
    assert tap(battle_of(), **fields).reason == reason


# Typed-in enemies


def against_ogres(**fields):
    log = battle_of_points(800, 800)
    tap(log, "enemy", unit=5, name="Ogres", figures=[333, 4], **fields)
    tap(log, "wound", side=ENEMY, unit=5, amount=2)
    return log


def test_a_typed_in_unit_scores_as_any_other():
    assert against_ogres().score(OWN).units == 166.5


@pytest.mark.parametrize(("never_wavers", "status"), [(0, Status.UNSTEADY), (1, None)])
def test_a_typed_in_unit_turns_unsteady_unless_it_never_does(never_wavers, status):
    assert against_ogres(amount=never_wavers).state.pieces["1-5"].status is status


def test_a_corrected_unit_keeps_the_wounds_that_it_has_taken():
    log = against_ogres()

    tap(log, "correct", unit=5, figures=[400, 9])

    assert log.state.pieces["1-5"].wounds_left == 7


def test_a_removed_unit_scores_nothing():
    log = against_ogres()

    tap(log, "remove", unit=5)

    assert log.score(OWN).units == 0


@pytest.mark.parametrize("figures", [[100, 0], [100, 1000], [100]])
def test_a_typed_in_unit_needs_points_and_wounds(figures):
    assert tap(battle_of_points(800, 800), "enemy", figures=figures).reason == "invalid"


def test_only_so_many_units_can_be_typed_in(monkeypatch):
    monkeypatch.setattr(actions, "MAX_UNITS", 1)

    assert tap(against_ogres(), "enemy", figures=[100, 4]).reason == "full"


# Fights and spells

FIGHT = {
    "pieces": ["0-0", "1-0"],
    "changes": [{"piece": "0-0", "wounds": 2}, {"piece": "1-0", "wounds": 3, "broken": True}],
}


def test_a_fight_changes_every_unit_in_it():
    log = battle_of()

    tap(log, "fight", **FIGHT)

    assert log.state.pieces["0-0"].wounds_left == 10
    assert log.state.pieces["1-0"].status is Status.BROKEN


def test_a_fight_with_a_unit_that_has_left_hurts_nobody():
    log = battle_of()
    tap(log, "broken", side=ENEMY, amount=1)

    tap(log, "fight", **FIGHT)

    assert log.state.pieces["0-0"].wounds_left == 12


def cast(log, spell="Stone Skin", lasts="lasting", side=OWN, **change):
    marker = {"spell": spell, "lasts": lasts, "side": side}
    return tap(log, "cast", pieces=["0-0"], changes=[{"piece": "0-0", **change}], marker=marker)


def spells_at_work(log):
    return [marker.spell for marker in log.state.markers.values()]


def test_a_spell_that_the_mage_cannot_pay_for_leaves_no_marker():
    log = battle_of(own=RUNECALLER)

    cast(log, mana=13)

    assert spells_at_work(log) == []


def test_a_scroll_is_read_once():
    log = battle_of(own=RUNECALLER)
    cast(log, use=2)

    assert cast(log, use=2).reason == "used"


@pytest.mark.parametrize(("lasts", "left"), [("turn", []), ("lasting", ["Stone Skin"]), ("aura", ["Stone Skin"])])
def test_only_a_spell_for_the_turn_ends_with_it(lasts, left):
    log = battle_of()
    cast(log, lasts=lasts)

    play_until(log, turn=2)

    assert spells_at_work(log) == left


def test_an_army_has_one_aura():
    log = battle_of()
    cast(log, "Ours", "aura")
    cast(log, "Theirs", "aura", side=ENEMY)

    cast(log, "Our second", "aura")

    assert spells_at_work(log) == ["Theirs", "Our second"]


def test_a_spell_that_is_cast_again_has_one_marker():
    log = battle_of()
    cast(log)

    cast(log)

    assert spells_at_work(log) == ["Stone Skin"]


@pytest.mark.parametrize(("failed", "left"), [(False, []), (True, ["Stone Skin"])])
def test_a_dispel_ends_the_spell_unless_it_fails(failed, left):
    log = battle_of()
    spell = cast(log)

    tap(log, "dispel", target=spell.tap.id, failed=failed)

    assert spells_at_work(log) == left
