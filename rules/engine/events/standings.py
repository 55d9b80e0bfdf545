"""Who stands where, from the finished games."""

from dataclasses import dataclass, field
from decimal import Decimal

from rules.engine.events.documents import EventFile, Points, exactly


@dataclass
class Standing:
    id: str
    rank: int = 0
    points: Decimal = Decimal(0)
    wins: int = 0  # byes too
    draws: int = 0
    losses: int = 0
    byes: int = 0
    opponents: list[str] = field(default_factory=list)  # one for each finished game
    opponents_points: Decimal = Decimal(0)
    difference: Decimal = Decimal(0)  # in victory points

    @property
    def merit(self) -> tuple[Decimal, Decimal, Decimal]:
        return self.points, self.opponents_points, self.difference

    def add_bye(self, worth: Points) -> None:
        self.byes += 1
        self.wins += 1
        self.points += exactly(worth.win)

    def add_game(self, opponent: str, scored: float, conceded: float, worth: Points) -> None:
        self.opponents.append(opponent)
        self.difference += exactly(scored) - exactly(conceded)
        if scored > conceded:
            self.wins += 1
            self.points += exactly(worth.smashing if scored >= 2 * conceded else worth.win)
        elif scored == conceded:
            self.draws += 1
            self.points += exactly(worth.draw)
        else:
            self.losses += 1
            self.points += exactly(worth.loss)


def standings_of(event: EventFile) -> list[Standing]:
    """Every player, best first. Those who are level share a rank, and keep the file's order."""
    by_id = _tallied(event)
    for standing in by_id.values():
        standing.opponents_points = sum((by_id[opponent].points for opponent in standing.opponents), Decimal(0))

    standings = sorted(by_id.values(), key=lambda standing: standing.merit, reverse=True)
    ranks: dict[object, int] = {}
    for place, standing in enumerate(standings, start=1):
        standing.rank = ranks.setdefault(standing.merit, place)
    return standings


def _tallied(event: EventFile) -> dict[str, Standing]:
    by_id = {player.id: Standing(player.id) for player in event.players}
    for match in event.matches():
        if match.is_bye:
            by_id[match.players[0]].add_bye(event.points)
        elif match.scores:
            first, second = match.players
            first_score, second_score = match.scores
            by_id[first].add_game(second, first_score, second_score, event.points)
            by_id[second].add_game(first, second_score, first_score, event.points)
    return by_id
