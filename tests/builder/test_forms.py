"""What the builder's scripts post is checked before anything changes."""

import pytest

from tests.commands import add_unit, refusal, send, set_field


def test_a_unit_is_added_only_to_one_of_its_games_categories(owner, army):
    assert refusal(add_unit(owner, army, "cavalry")) == "There is no such category."


@pytest.mark.parametrize("posted", [{}, {"direction": "sideways"}], ids=str)
def test_a_malformed_move_is_a_bad_request(owner, unit, posted):
    assert send(owner, "builder:move-unit", unit, **posted).status_code == 400


@pytest.mark.parametrize("route", ["builder:undo", "builder:redo"])
@pytest.mark.parametrize("step", ["last", 10**30])
def test_a_malformed_step_is_a_bad_request(owner, army, route, step):
    assert send(owner, route, army, step=step).status_code == 400


@pytest.mark.parametrize("command_id", ["", "Not an id", "a" * 33])
def test_a_malformed_id_is_a_bad_request(owner, unit, command_id):
    assert set_field(owner, unit, "copies", text=2, id=command_id).status_code == 400
