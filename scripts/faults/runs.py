"""The two runs: a crowd, and a server that is killed again and again. Each returns its writers, checked."""

import http.client
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from scripts.faults.editors import two_editors
from scripts.faults.event import one_event
from scripts.faults.phones import two_phones
from scripts.faults.writer import Writer
from scripts.harness import serving

CROWD = [two_editors] * 10 + [two_phones] * 7 + [one_event] * 4  # 50 players
ONE_OF_EACH = [two_editors, two_phones, one_event]  # 8 players
WRITES_BEFORE_A_KILL = (10, 60)  # counted and not timed, so that a slow machine proves as much


def crowd(settings: Mapping[str, object], processes: int, seconds: float) -> list[Writer]:
    """They write with no pause. With two processes, players who share something are on different ones."""
    with ExitStack() as stack:
        ports = [stack.enter_context(serving(settings)).port for _ in range(processes)]
        writers = [writer for group in CROWD for writer in group(ports[0], ports[-1])]
        for writer in writers:
            writer.player.connect(writer.player.connection.port)  # the server drops an idle connection
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(len(writers)) as pool:
            jobs = [pool.submit(_write_until, deadline, writer, Random(seed)) for seed, writer in enumerate(writers)]
        for job in jobs:
            job.result()
        _finish(writers)
    return writers


def crashes(settings: Mapping[str, object], kills: int) -> list[Writer]:
    """The server is killed at a random moment while they write. It is checked before anything is sent again."""
    dice = Random(0)
    with serving(settings) as server:
        writers = [writer for group in ONE_OF_EACH for writer in group(server.port, server.port)]

    for _kill in range(kills):
        with serving(settings) as server, ThreadPoolExecutor(len(writers)) as pool:
            _check_after_a_restart(writers, server.port)
            jobs = [pool.submit(_write_until_killed, writer, Random(dice.random())) for writer in writers]
            _wait_for_writes(writers, jobs, dice.randint(*WRITES_BEFORE_A_KILL))
            server.process.kill()
        for job in jobs:
            job.result()

    with serving(settings) as server:
        _check_after_a_restart(writers, server.port)
        _finish(writers)
    return writers


def _write_until(deadline: float, writer: Writer, dice: Random) -> None:
    while writer.can_go_on and time.monotonic() < deadline:
        writer.write(dice)


def _write_until_killed(writer: Writer, dice: Random) -> None:
    with suppress(OSError, http.client.HTTPException):
        while writer.can_go_on:
            writer.write(dice)


def _wait_for_writes(writers: list[Writer], jobs: list[Future[None]], count: int) -> None:
    def acknowledged() -> int:
        return sum(writer.acknowledged for writer in writers)

    enough = acknowledged() + count
    while acknowledged() < enough and not all(job.done() for job in jobs):
        time.sleep(0.02)


def _check_after_a_restart(writers: list[Writer], port: int) -> None:
    for writer in writers:
        writer.player.connect(port)
        writer.check()


def _finish(writers: list[Writer]) -> None:
    """Every outbox empties, so that the last check allows just one outcome."""
    for writer in writers:
        if writer.is_waiting and writer.can_go_on:
            writer.write()
    for writer in writers:
        writer.check()
