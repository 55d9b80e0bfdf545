from statistics import fmean

import pytest

from rules.engine.legions.catalogue import book
from rules.engine.legions.odds.worth import best_upgrades, standard_foes, win_chances
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import build_stand
from tests.helpers import WARRIOR_TYPE, enlisted
from tests.rules.engine.odds.units import fighter

FOES = [build_stand(design, book()) for design in standard_foes()]
PLAIN = fighter().stand
WITH_DUAL_WEAPONS = fighter({"weapons": ["Dual Weapons"]}).stand


@pytest.fixture(scope="module")
def gains():
    return {str(gain.label): gain for gain in best_upgrades(PLAIN, FOES)}


def mean_chance(stand):
    return fmean(chance for foe in FOES for chance in win_chances(stand, foe))


def test_an_upgrade_costs_what_it_says(gains):
    assert gains["Dual Weapons"].points == unit_price(WITH_DUAL_WEAPONS) - unit_price(PLAIN)


def test_an_upgrade_adds_the_chance_that_it_says(gains):
    assert gains["Dual Weapons"].chance == pytest.approx(mean_chance(WITH_DUAL_WEAPONS) - mean_chance(PLAIN))


def test_the_best_buy_comes_first(gains):
    values = [gain.per_hundred_points for gain in gains.values()]

    assert values == sorted(values, reverse=True)


def test_a_unit_from_a_list_is_offered_only_the_lists_upgrades():
    (warriors,) = enlisted(WARRIOR_TYPE)

    labels = {str(gain.label) for gain in best_upgrades(build_stand(warriors, book()), FOES)}

    assert labels == {"Great Weapon (for Shield)", "+1 Wd"}
