from random import Random

import pytest
from rules.engine.legions.battle import ENEMY, OWN, Initiative, Phase, Side, Status
from rules.engine.legions.taps import Tap, TapRefused, apply, replay, with_cards_and_dice
from rules.engine.legions.victory import Result

from rules.engine.legions import victory
from tests.helpers import RUNECALLER, WARRIORS, priced

TWO_UNITS = {**WARRIORS, "copies": 2}  # each of 800 points and 12 wounds


def battle_of(own=TWO_UNITS, enemy=TWO_UNITS):
    return replay(Side.of(priced(own)), Side.of(priced(enemy)), taps=[])


def battle_of_points(own, enemy):
    return replay(Side("Ours", own), Side("Theirs", enemy), taps=[])


def tap(battle, do, times=1, **fields):
    for _ in range(times):
        apply(battle, Tap(do=do, **fields))


def at_the_end_of(turn):
    battle = battle_of()
    battle.turn = turn
    battle.phase = Phase.END
    return battle


# Victory points


def test_the_smaller_army_scores_half_the_difference():
    battle = battle_of_points(3000, 4000)

    assert battle.score(OWN).total == 500
    assert battle.score(ENEMY).total == 0


def test_the_stakes_of_the_books_example():
    assert battle_of_points(3000, 4000).stakes == victory.Stakes(total=3500, least=350, most=1400)


@pytest.mark.parametrize(
    ("figures", "fault"),
    [
        ([349, 1051, 1050, 1050], "Near left has 349, and a quarter takes 350 to 1,400"),
        ([800, 800, 800, 800], "Those come to 3,200, and must come to 3,500"),
        ([1400, 1400, 700], "Give all four quarters"),
    ],
)
def test_figures_for_the_quarters_must_fit_the_stakes(figures, fault):
    with pytest.raises(TapRefused, match=fault):
        tap(battle_of_points(3000, 4000), "share", figures=figures)


def test_a_side_scores_its_own_figure_for_a_quarter_that_it_holds():
    battle = battle_of_points(3000, 4000)
    tap(battle, "share", side=OWN, figures=[350, 1400, 1400, 350])
    tap(battle, "share", side=ENEMY, figures=[875, 875, 875, 875])

    tap(battle, "hold", which=1, side=OWN, amount=1)
    tap(battle, "hold", which=2, side=ENEMY, amount=1)

    assert battle.score(OWN).quarters == 1400
    assert battle.score(ENEMY).quarters == 875


def test_a_quarter_that_is_left_scores_nothing():
    battle = battle_of_points(3000, 4000)
    tap(battle, "share", figures=[350, 1400, 1400, 350])
    tap(battle, "hold", which=1, amount=1)

    tap(battle, "hold", which=1, amount=0)

    assert battle.score(OWN).quarters == 0


@pytest.mark.parametrize(
    ("own", "enemy", "result"),
    [
        (0, 0, Result.DRAW),
        (199, 100, Result.VICTORY),
        (200, 100, Result.SMASHING_VICTORY),
        (100, 100.5, Result.DEFEAT),
        (0, 1, Result.CRUSHING_DEFEAT),
    ],
)
def test_the_result_follows_the_scores(own, enemy, result):
    assert victory.result(own, enemy) is result


# Units


@pytest.mark.parametrize(("wounds", "status"), [(5, None), (6, Status.UNSTEADY), (12, Status.DESTROYED)])
def test_wounds_set_a_units_status(wounds, status):
    battle = battle_of()

    tap(battle, "wound", wounds, side=ENEMY, unit=1, amount=1)

    assert battle.sides[ENEMY].pieces[1].status is status


@pytest.mark.parametrize(("wounds", "score"), [(5, 0), (6, 400), (12, 800)])
def test_wounds_score_for_the_other_side(wounds, score):
    battle = battle_of()

    tap(battle, "wound", wounds, side=ENEMY, amount=1)

    assert battle.score(OWN).total == score


def test_a_broken_unit_scores_its_points():
    battle = battle_of()

    tap(battle, "broken", side=ENEMY, amount=1)

    assert battle.score(OWN).total == 800


def test_a_destroyed_unit_takes_no_more_wounds():
    battle = battle_of()
    tap(battle, "wound", 12, unit=1, amount=1)

    with pytest.raises(TapRefused, match="Dwarf Warriors 2 has no wounds left"):
        tap(battle, "wound", unit=1, amount=1)

    assert battle.sides[OWN].pieces[1].wounds_left == 0


def test_healing_stops_at_a_units_starting_wounds():
    with pytest.raises(TapRefused, match="Dwarf Warriors 1 has all of its wounds"):
        tap(battle_of(), "wound", amount=-1)


def test_a_character_can_pass_its_starting_wounds():
    battle = battle_of(own=RUNECALLER)

    tap(battle, "wound", amount=-1)

    (character,) = battle.sides[OWN].pieces
    assert character.wounds_left == character.starting_wounds + 1


def test_a_mage_spends_mana():
    battle = battle_of(own=RUNECALLER)

    tap(battle, "mana", 3, amount=1)

    assert battle.sides[OWN].pieces[0].mana == 9


def test_each_potion_and_scroll_is_ticked_by_itself():
    battle = battle_of(own=RUNECALLER)
    for which in range(3):
        tap(battle, "use", which=which, amount=1)

    tap(battle, "use", which=1, amount=0)

    assert battle.sides[OWN].pieces[0].used == {0, 2}


def test_a_typed_in_enemy_unit_scores_as_any_other():
    battle = battle_of_points(800, 800)
    tap(battle, "enemy", name="Ogres", figures=[333, 4])

    tap(battle, "wound", 2, side=ENEMY, amount=1)

    assert battle.score(OWN).units == 166.5


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"do": "wound", "unit": 2}, "not in this battle"),
        ({"do": "mana", "amount": 1}, "does not have that much mana"),
        ({"do": "use"}, "has no such scroll or potion"),
        ({"do": "hold", "which": 4}, "no such quarter"),
        ({"do": "enemy", "figures": [100, 0]}, "from 1 to 999 wounds"),
        ({"do": "enemy", "figures": [100]}, "from 1 to 999 wounds"),
        ({"do": "enemy", "figures": [100, 4]}, "No more enemy units"),
        ({"do": "roll", "amount": 1}, "at the end of turns 6 and 7"),
    ],
)
def test_a_tap_that_does_not_fit_the_battle_is_refused(fields, reason):
    with pytest.raises(TapRefused, match=reason):
        tap(battle_of(), **fields)


# The turn


def test_six_phases_make_a_turn():
    battle = battle_of()

    tap(battle, "next", 6)

    assert battle.turn == 2
    assert battle.phase is Phase.INITIATIVE


def after_eight_draws(seed):
    battle = battle_of()
    dice = Random(seed)
    for turn in range(1, 9):
        battle.turn = turn
        apply(battle, with_cards_and_dice(battle, Tap(do="draw"), dice))
    return battle


@pytest.mark.parametrize("side", [OWN, ENEMY])
def test_eight_turns_use_each_card_once(side):
    assert after_eight_draws(seed=0).cards_left(side) == []


def test_equal_cards_are_parted_by_dice():
    draws = [draw for seed in range(20) for draw in after_eight_draws(seed).initiatives.values()]

    ties = [draw for draw in draws if draw.own_card == draw.enemy_card]

    assert {draw.own_die != draw.enemy_die for draw in ties} == {True}


@pytest.mark.parametrize(("figures", "is_first"), [((5, 4), True), ((4, 5), False), ((4, 4, 6, 1), True)])
def test_the_higher_card_or_die_goes_first(figures, is_first):
    assert Initiative(*figures).own_side_goes_first == is_first


@pytest.mark.parametrize("turn", [6, 7])
def test_turns_6_and_7_end_with_a_roll(turn):
    with pytest.raises(TapRefused, match="Roll to see whether the game ends"):
        tap(at_the_end_of(turn), "next")


@pytest.mark.parametrize(("turn", "die"), [(6, 1), (7, 5)])
def test_a_low_roll_ends_the_battle(turn, die):
    battle = at_the_end_of(turn)

    tap(battle, "roll", amount=die)

    assert battle.is_over


@pytest.mark.parametrize(("turn", "die"), [(6, 2), (7, 6)])
def test_a_higher_roll_begins_the_next_turn(turn, die):
    battle = at_the_end_of(turn)

    tap(battle, "roll", amount=die)

    assert battle.turn == turn + 1


def test_muster_rolls_for_a_player_who_gives_no_die():
    assert with_cards_and_dice(at_the_end_of(6), Tap(do="roll"), Random(0)).amount in range(1, 7)


def test_turn_8_is_the_last():
    battle = at_the_end_of(8)

    tap(battle, "next")

    assert battle.is_over


def test_no_turn_follows_the_end():
    battle = battle_of()
    tap(battle, "end")

    with pytest.raises(TapRefused, match="The battle is over"):
        tap(battle, "next")
