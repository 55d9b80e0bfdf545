"""The largest event: drawing its last round, and its players' phones asking for the standings."""

import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from rules.engine.events.documents import MAX_PLAYERS, MAX_ROUNDS, EventFile
from rules.engine.events.swiss import next_round, tables_for
from scripts.benchmark.cases import Case, army_of
from scripts.harness import Player

ASKING_SECONDS = 15  # as templates/events/live.html has it
SECONDS_BETWEEN_RESULTS = 5  # so that every phone finds news whenever it asks, which is the worst case


def _all_but_the_last_round() -> str:
    """Paired as Muster would, with results by chance. Four different values of a result make the matching hardest."""
    dice = Random(0)
    players = [{"id": str(number), "army": army_of(12)} for number in range(MAX_PLAYERS)]
    points = {"smashing": 5, "win": 4, "draw": 2, "loss": 1}
    event = EventFile.model_validate({"players": players, "points": points})
    for _round in range(MAX_ROUNDS - 1):
        pairs = next_round(event) or []
        games = [
            {"players": pair, "table": table, "scores": dice.choices([0, 900, 1_200.5, 2_400], k=2)}
            for pair, table in zip(pairs, tables_for(pairs, event), strict=True)
        ]
        event = event.changed(rounds=[*event.rounds, games])
    return event.changed(name="Largest", planned_rounds=MAX_ROUNDS, armies_revealed=True).model_dump_json()


class LargestEvent:
    def __init__(self, port: int) -> None:
        self.port = port
        text = _all_but_the_last_round()
        self.organiser = Player(port)
        started = time.perf_counter()
        self.desk = self.organiser.upload("/events/import/", "event.json", text).headers["Location"]
        self.seconds_to_import = time.perf_counter() - started

    def milliseconds_to_draw(self) -> float:
        """From the click until the draft is stored. It is then discarded, for the next time."""
        started = time.perf_counter()
        draft = self._draw()
        milliseconds = 1000 * (time.perf_counter() - started)
        self.organiser.ask(f"{draft}take-back/", {})
        return milliseconds

    def _draw(self) -> str:
        draft = self.organiser.ask(f"{self.desk}draw/", {"number": MAX_ROUNDS}).headers["Location"]
        if "/rounds/" not in draft:
            raise RuntimeError("The round was not drawn.")
        return draft

    @contextmanager
    def in_its_last_round(self) -> Iterator[list[int]]:
        """Each player's own page asks in its turn, while results come in. Gives the status of each answer."""
        draft = self._draw()
        seen = re.findall(r'name="seen" value="(\w+)"', self.organiser.ask(draft).text)[0]
        self.organiser.ask(f"{draft}publish/", {"seen": seen, "clock": "on"})
        players = re.findall(rf'href="({self.desk}players/\w+/)"', self.organiser.ask(f"{self.desk}players/").text)
        phones = [_Phone(self.port, self.organiser.ask(player).text) for player in players]
        stop = threading.Event()
        statuses: list[int] = []
        with ThreadPoolExecutor(len(phones) + 1) as pool:
            work = [pool.submit(self._enter_results, stop)]
            for place, phone in enumerate(phones):
                work.append(pool.submit(phone.keep_asking, ASKING_SECONDS * place / len(phones), stop, statuses))
            try:
                yield statuses
            finally:
                stop.set()
            for job in work:
                job.result()

    def _enter_results(self, stop: threading.Event) -> None:
        for game in re.findall(rf'href="({self.desk}games/\w+/)"', self.organiser.ask(self.desk).text):
            self.organiser.ask(game, {"first": 1_000, "second": 600})
            if stop.wait(SECONDS_BETWEEN_RESULTS):
                return


class _Phone:
    def __init__(self, port: int, organisers_page_of_it: str) -> None:
        self.player = Player(port)
        link = re.findall(r"/player/\w+/", organisers_page_of_it)[0]
        self.page = self.player.ask(link, {}).headers["Location"]

    def keep_asking(self, first_pause: float, stop: threading.Event, statuses: list[int]) -> None:
        revision = ""
        pause = first_pause
        while not stop.wait(pause):
            asked = time.perf_counter()
            reply = self.player.ask(f"{self.page}?revision={revision}", headers={"HX-Request": "true"})
            statuses.append(reply.status)
            if reply.status == 200:
                revision = re.findall(r"revision=(\w+)", reply.text)[0]
            pause = ASKING_SECONDS - (time.perf_counter() - asked)


def clicks_for(seconds: float, click: Case) -> list[float]:
    """The milliseconds of each."""
    times = []
    end = time.perf_counter() + seconds
    while (started := time.perf_counter()) < end:
        click()
        times.append(1000 * (time.perf_counter() - started))
    return times
