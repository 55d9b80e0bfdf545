"""One event, whose results come in three ways at once: from its organiser, from two players, and from a battle."""

import json
import re
from dataclasses import dataclass

from rules.engine.events.documents import MAX_ROUNDS, EventFile, Match, read_event_file
from scripts.faults.phones import tap_ids
from scripts.faults.writer import Marks, Writer
from scripts.harness import Player, Reply

ORGANISERS_PAIR = ("Corrected1", "Corrected2")
REPORTING_PAIR = ("Reporting1", "Reporting2")
PLAYING_PAIR = ("Playing1", "Playing2")
REPORTS_FOR_A_GAME = 8  # by each player
AGREED = (1_000, 600)


@dataclass(frozen=True)
class Desk:
    """The organiser's way in, by which any writer's results are read back."""

    cookies: dict[str, str]
    address: str

    def page(self, reader: Player, path: str = "") -> str:
        """From the process that the reader talks to."""
        organiser = Player(reader.connection.port)
        organiser.cookies = self.cookies
        return organiser.ask(f"{self.address}{path}").text

    def event(self, reader: Player) -> EventFile:
        return read_event_file(self.page(reader, "event.json"))

    def games_of(self, reader: Player, pair: tuple[str, str]) -> list[Match]:
        return [game for game in self.event(reader).matches() if game.players == pair]


class Organiser(Writer):
    """Corrects one result over and over. Each correction is one line of the event's record."""

    kind = "results"
    success = 302

    def __init__(self, player: Player, desk: Desk, game: str) -> None:
        super().__init__(player)
        self.desk = desk
        self.game = game

    def send(self, number: int) -> Reply:
        seen = f"{number - 1}.0 0.0" if number > 1 else ""
        return self.player.ask(self.game, {"first": number, "second": 0, "seen": seen})

    def expected(self, writes: int) -> Marks:
        record = [("on record", (number, 0)) for number in range(1, writes + 1)]
        return Marks([*record, ("result", (writes, 0) if writes else None)])

    def stored(self) -> Marks:
        record = [("on record", change.after) for change in self.desk.event(self.player).changes]
        game = self.desk.games_of(self.player, ORGANISERS_PAIR)[-1]
        return Marks([*record, ("result", game.scores)])


class Reporter(Writer):
    """For each round's game, it reports scores that differ from its opponent's, and last those that they agree on."""

    kind = "results"
    success = 302
    most_writes = MAX_ROUNDS * REPORTS_FOR_A_GAME

    def __init__(self, player: Player, desk: Desk, games: list[str], side: int) -> None:
        super().__init__(player)
        self.desk = desk
        self.games = games
        self.side = side

    def send(self, number: int) -> Reply:
        game, (first, second) = self._report(number)
        return self.player.ask(self.games[game], {"first": first, "second": second})

    def expected(self, writes: int) -> Marks:
        last_for_each_game = dict(self._report(number) for number in range(1, writes + 1))
        return Marks(last_for_each_game.items())

    def stored(self) -> Marks:
        marks = Marks()
        for place, game in enumerate(self.desk.games_of(self.player, REPORTING_PAIR)):
            if game.scores:
                marks[place, game.scores] += 1
            # Two reports that agree should have settled the game, so they leave no mark.
            elif game.reports and game.reports[self.side] and game.reports[0] != game.reports[1]:
                marks[place, game.reports[self.side]] += 1
        return marks

    def _report(self, number: int) -> tuple[int, tuple[int, int]]:
        """The place of its game, and its scores."""
        is_the_last = number % REPORTS_FOR_A_GAME == 0
        return (number - 1) // REPORTS_FOR_A_GAME, AGREED if is_the_last else (number, self.side)


class BattleEnder(Writer):
    """Ends its game's battle and undoes that, by turns. The event has its report just while the battle is ended."""

    kind = "results"
    success = 204

    def __init__(self, player: Player, desk: Desk, battle: str) -> None:
        super().__init__(player)
        self.desk = desk
        self.battle = battle

    def send(self, number: int) -> Reply:
        action = {"do": "end"} if number % 2 else {"do": "undo", "target": str(number - 1)}
        return self.player.ask(f"{self.battle}taps/", {"tap": json.dumps({"id": str(number), **action})})

    def expected(self, writes: int) -> Marks:
        taps = [str(number) for number in range(1, writes + 1)]
        return Marks([*taps, ("is reported", writes % 2 == 1)])

    def stored(self) -> Marks:
        taps = tap_ids(self.player, self.battle, after=[])
        game = self.desk.games_of(self.player, PLAYING_PAIR)[-1]
        return Marks([*taps, ("is reported", game.reports is not None)])


def one_event(first_port: int, second_port: int) -> list[Writer]:
    organiser = Player(first_port)
    desk = Desk(organiser.cookies, organiser.upload("/events/import/", "day.json", _event_file()).headers["Location"])
    # The desk lists the unfinished games of earlier rounds, and then the last round's tables.
    games = dict.fromkeys(re.findall(rf'href="{desk.address}(games/\w+/)"', desk.page(organiser)))
    *earlier_games, organisers_game, last_reported_game, played_game = games
    writers: list[Writer] = [Organiser(organiser, desk, desk.address + organisers_game)]

    for side, port in enumerate((first_port, second_port)):
        player = Player(port)
        own_page = _join_as(REPORTING_PAIR[side], player, desk)
        writers.append(Reporter(player, desk, [own_page + game for game in [*earlier_games, last_reported_game]], side))

    player = Player(second_port)
    own_page = _join_as(PLAYING_PAIR[0], player, desk)
    battle = player.ask(f"{own_page}{played_game}play/", {}).headers["Location"]
    return [*writers, BattleEnder(player, desk, battle)]


def _event_file() -> str:
    """No game has a result. The reporting pair meet in every round, and the others in the last."""
    pairs = (ORGANISERS_PAIR, REPORTING_PAIR, PLAYING_PAIR)
    players = [{"id": name, "army": {"units": [{"race": "Dwarf"}]}} for pair in pairs for name in pair]
    earlier_rounds = [[{"players": REPORTING_PAIR}]] * (MAX_ROUNDS - 1)
    last_round = [{"players": pair} for pair in pairs]
    return json.dumps({"players": players, "rounds": [*earlier_rounds, last_round], "armies_revealed": True})


def _join_as(name: str, player: Player, desk: Desk) -> str:
    """Opens that entrant's private link, and returns the address of their own page."""
    rows = re.findall(rf'href="{desk.address}(players/\w+/)"(.*?)</a>', desk.page(player, "players/"), re.DOTALL)
    organisers_page = next(path for path, label in rows if name in label)
    private_link = re.findall(r"/player/\w+/", desk.page(player, organisers_page))[0]
    return player.ask(private_link, {}).headers["Location"]
