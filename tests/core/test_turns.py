from armybuilder.core import rate_limits, turns
from config.hosting.server import THREADS
from tests.commands import type_in


def test_costly_requests_can_never_have_all_the_threads():
    queues = {rate_limits.COSTLY.turns, rate_limits.PASSWORDS.turns}

    assert len(queues) * turns.MOST_IN_A_QUEUE < THREADS


def test_a_costly_request_that_gets_no_turn_is_told_to_wait(stranger, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0)

    with rate_limits.COSTLY.turns.waited_for():
        assert stranger.get("/odds/armies/").status_code == 429


def test_a_click_waits_for_no_costly_request(owner, unit):
    with rate_limits.COSTLY.turns.waited_for():
        assert type_in(owner, unit, copies=3).status_code == 200
