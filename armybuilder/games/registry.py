"""Every game that Muster serves, by its key."""

from armybuilder.games.battlelust.game import BATTLELUST, BATTLELUST_BOOK
from armybuilder.games.book_game import AnyBookGame
from armybuilder.games.game import AnyGame
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.games.mathain.game import Mathain
from armybuilder.games.warband.game import WARBAND, WARBAND_BOOK
from armybuilder.games.world_of_legend.game import WORLD_OF_LEGEND, WORLD_OF_LEGEND_BOOK
from rules.engine.documents import ArmyDocument
from rules.engine.roster import Roster

DEFAULT: AnyGame = LEGIONS  # the game of a new army, and of a file that names none
SMALLER_GAMES: tuple[AnyGame, ...] = (Mathain(), WORLD_OF_LEGEND, WARBAND, BATTLELUST)
BOOK_GAMES: tuple[AnyBookGame, ...] = (LEGIONS_LIST, WORLD_OF_LEGEND_BOOK, WARBAND_BOOK, BATTLELUST_BOOK)
_ALL: tuple[AnyGame, ...] = (LEGIONS, *SMALLER_GAMES, *BOOK_GAMES)
GAMES = {game.key: game for game in _ALL}
# The game of the books that go with an army or a book, by the key of either.
BOOKS = {key: books for books in BOOK_GAMES for key in (books.key, books.army_game.key)}


def price_army(army: ArmyDocument, revision: str | None) -> Roster:
    """Prices an army that is not stored, by the site's catalogue at `revision`, or with None by what Muster ships."""
    game = GAMES[army.game]
    return game.price(army, game.catalogue(revision))
