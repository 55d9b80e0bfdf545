"""Two phones at one battle."""

import json
import re

from scripts.faults.writer import Marks, Writer
from scripts.harness import Player, Reply


class Phone(Writer):
    """Wounds and heals by turns. Before each tap it asks for news, and what it hears has to keep its place."""

    kind = "taps"
    success = 204

    def __init__(self, player: Player, battle: str, side: int) -> None:
        super().__init__(player)
        self.battle = battle
        self.side = side
        self.heard: list[str] = []  # the ids of both phones' taps, in the server's order

    def send(self, number: int) -> Reply:
        self.heard += tap_ids(self.player, self.battle, after=self.heard)
        tap = {"id": self._id(number), "do": "wound", "side": self.side, "amount": 1 if number % 2 else -1}
        return self.player.ask(f"{self.battle}taps/", {"tap": json.dumps(tap)})

    def expected(self, writes: int) -> Marks:
        own = [self._id(number) for number in range(1, writes + 1)]
        return Marks(own) + Marks(enumerate(self.heard))

    def stored(self) -> Marks:
        log = tap_ids(self.player, self.battle, after=[])
        own = [tap_id for tap_id in log if tap_id.startswith(f"side{self.side}-")]
        return Marks(own) + Marks(enumerate(log[: len(self.heard)]))

    def _id(self, number: int) -> str:
        return f"side{self.side}-{number}"


def tap_ids(player: Player, battle: str, after: list[str]) -> list[str]:
    """The battle's news, for a page that has those taps already."""
    query = f"?known={len(after)}&last={after[-1]}" if after else ""
    news = json.loads(player.ask(f"{battle}news/{query}").text)
    return [tap["id"] for tap in news["taps"]]


def two_phones(first_port: int, second_port: int) -> list[Writer]:
    host, opponent = Player(first_port), Player(second_port)
    army = host.import_army({"units": [{"race": "Dwarf"}] * 12})
    battle = host.ask(f"{army}play/", {"opponent": "sample-orc-warhost"}).headers["Location"]
    joining_link = re.findall(r"/j/\w+/", host.ask(f"{battle}invite/").text)[0]
    opponent.ask(joining_link, {})
    return [Phone(host, battle, side=0), Phone(opponent, battle, side=1)]
