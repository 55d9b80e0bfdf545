"""What the builder's buttons post is checked before anything changes."""

import pytest

from tests.helpers import url


@pytest.mark.parametrize("posted", [{}, {"category": "cavalry"}], ids=str)
def test_a_unit_is_added_only_to_one_of_its_games_categories(owner, army, posted):
    reply = owner.post(url("builder:add-unit", army), posted)

    assert reply.status_code == 400
    assert "There is no such category." in reply.text


@pytest.mark.parametrize("posted", [{}, {"direction": "sideways"}, {"direction": "up", "open": "this"}], ids=str)
def test_a_malformed_move_is_a_bad_request(owner, unit, posted):
    assert owner.post(url("builder:move-unit", unit), posted).status_code == 400


@pytest.mark.parametrize("route", ["builder:undo", "builder:redo"])
@pytest.mark.parametrize("posted", [{}, {"step": "last"}, {"step": 10**30}], ids=str)
def test_a_malformed_step_is_a_bad_request(owner, army, route, posted):
    assert owner.post(url(route, army), posted).status_code == 400
