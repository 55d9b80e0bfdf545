import pytest

from armybuilder.games.legions.starter_troops import starter_yardstick
from rules.engine.legions.catalogue import book
from rules.engine.legions.stand import build_stand
from rules.engine.legions.value.appraisal import appraise
from rules.engine.legions.value.buys import best_buys, offers_for
from rules.engine.legions.value.strength import fixed_foes
from tests.helpers import WARRIOR_TYPE, enlisted
from tests.rules.engine.odds.units import fighter

PLAIN = fighter().stand


def buys(stand=PLAIN, is_allowed=lambda design: True):
    return best_buys(stand, fixed_foes(), starter_yardstick(), is_allowed)


def test_a_buy_costs_and_adds_what_it_says():
    (buy,) = buys(is_allowed=lambda design: "dual-weapons" in design.weapons)

    before = appraise(PLAIN, starter_yardstick())
    after = appraise(build_stand(buy.offer.design, book()), starter_yardstick())
    assert buy.offer.points == after.points - before.points
    assert buy.gain == round(after.fighting_points - before.fighting_points)


def test_the_best_buy_comes_first():
    values = [buy.gain_for_a_point for buy in buys()]

    assert values == sorted(values, reverse=True)


def test_one_level_of_a_trait_is_offered():
    assert len(buys(is_allowed=lambda design: any(key.startswith("regeneration") for key in design.traits))) == 1


@pytest.mark.parametrize("stat", ["missile_skill", "missile_attacks"])
def test_better_shooting_is_a_buy(stat):
    archers = fighter({"weapons": ["Bow"]}).stand

    assert buys(archers, is_allowed=lambda design: stat in design.stats)


def test_a_unit_from_a_book_is_offered_only_the_books_upgrades():
    (warriors,) = enlisted(WARRIOR_TYPE)

    labels = {str(offer.label) for offer in offers_for(build_stand(warriors, book()))}

    assert "Great Weapon (for Shield)" in labels
    assert "Dual Weapons (for Shield)" not in labels


def test_a_change_of_mount_names_the_mount_that_it_replaces():
    riders = fighter({"mount": "Horse"}).stand

    assert "Warhorse (for Horse)" in {str(offer.label) for offer in offers_for(riders)}
