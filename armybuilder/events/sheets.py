"""The standings and the games as CSV. Like every spreadsheet of Muster's, they are in English."""

import csv
import io
from collections.abc import Iterable, Iterator

from armybuilder.events.overview import Overview
from armybuilder.exchange.spreadsheet.cells import guarded
from rules.engine.events.documents import as_written
from rules.engine.files import BYTE_ORDER_MARK
from rules.engine.messages import in_english

Row = list[str | float | None]


def standings_csv(overview: Overview) -> str:
    return _csv(_standings(overview))


def games_csv(overview: Overview) -> str:
    return _csv(_games(overview))


def _standings(overview: Overview) -> Iterator[Row]:
    yield ["Rank", "Player", "Army", "Points", "Wins", "Draws", "Losses", "Opponents' points", "Difference", "Dropped"]
    for line in overview.standings:
        player = line.player
        army = in_english(player.army.name) if player.army else ""
        results = [line.points, line.wins, line.draws, line.losses, line.opponents_points, line.difference]
        yield [line.rank, player.name, army, *results, "yes" if player.dropped else ""]


def _games(overview: Overview) -> Iterator[Row]:
    yield ["Round", "Table", "Player", "Score", "Opponent", "Opponent's score", "Note"]
    for played in overview.rounds:
        for game in played.games:
            if game.second is None:
                yield [played.number, None, game.first.name, None, None, None, "bye"]
            elif game.scores is None:
                yield [played.number, game.table, game.first.name, None, game.second.name, None, "unfinished"]
            else:
                first, second = map(as_written, game.scores)
                yield [played.number, game.table, game.first.name, first, game.second.name, second, None]


def _csv(rows: Iterable[Row]) -> str:
    """Only text is guarded, so that a negative difference stays a number."""
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)  # Excel needs it to read accents
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()
