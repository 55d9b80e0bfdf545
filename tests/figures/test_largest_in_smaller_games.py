"""The largest legal army that a player's figures make, in the games that have no planner."""

import pytest

from armybuilder.games.registry import BOOKS
from rules.engine.books import Provenance
from rules.engine.figures import Owned, troop_type_of

LEADER = {"name": "Chief", "leader": True, "models": [{"points": 50}]}
BAND = {"name": "Band", "models": [{"count": 4, "points": 10}]}


def largest(game_key, *owned):
    """`owned` pairs each troop type with its figures."""
    books = BOOKS[game_key]
    units = []
    stock = {}
    for place, (fields, figures) in enumerate(owned):
        troop_type = books.unit_model.model_validate({**fields, "key": f"troop-{place}"})
        units.append(books.enlist(books.origin_for(troop_type, books.army_model(), None, Provenance(book="club"))))
        stock[troop_type_of(units[-1])] = Owned(figures, painted=0, per_stand=1)
    game = books.army_game
    empty = game.army_model(points_limit=None)
    return game.price(empty.changed(units=game.largest_army(units, stock, empty, None).units), None)


@pytest.mark.parametrize(
    ("models", "limit", "figures", "sizes"),
    [
        (10, None, 0, []),
        (10, None, 7, [7]),
        (10, None, 32, [11, 11, 10]),
        (10, 1, 32, [32]),
        (10, 1, 600, [500]),
        (1, 2, 3, [1, 1]),
    ],
)
def test_regiments_take_in_the_spare_models(models, limit, figures, sizes):
    roster = largest("world-of-legend", ({"models": models, "points_per_model": 1, "limit": limit}, figures))

    assert [card.points for card in roster.cards for _copy in range(card.copies)] == sizes


def test_a_regiment_of_another_size_is_no_departure():
    (card,) = largest("world-of-legend", ({"models": 10}, 13)).cards

    assert card.departures == ()


def test_a_warband_takes_its_dearest_leader_once():
    dearer = {**LEADER, "name": "Lord", "models": [{"points": 80}]}
    of_two_models = {**LEADER, "name": "Twins", "models": [{"count": 2, "points": 99}]}

    roster = largest("warband", (LEADER, 2), (dearer, 2), (of_two_models, 2), (BAND, 9))

    assert roster.legal
    assert roster.total == 80 + 9 * 10


def test_a_warband_with_no_leader_is_no_army():
    assert largest("warband", (LEADER, 0), (BAND, 9)).cards == ()


def test_a_unit_that_would_break_a_rule_is_left_out():
    assert [card.name for card in largest("warband", (LEADER, 1), (BAND, 1)).cards] == ["Chief"]


def test_a_mixed_unit_keeps_its_mix():
    mixed = {"models": [{"count": 2, "points": 10}, {"count": 1, "points": 30}]}

    assert largest("warband", (LEADER, 1), (mixed, 8)).total == 50 + 2 * 50


def test_a_company_fields_every_manus_though_each_could_lead_it():
    manus = {"soldiers": [{"leader": True, "company_leader": True}, {}]}

    roster = largest("battlelust", (manus, 7))

    assert roster.legal
    assert [card.copies for card in roster.cards] == [3]
