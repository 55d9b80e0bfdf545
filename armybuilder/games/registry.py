"""Every game that Muster serves, by its key."""

from armybuilder.games.battlelust.game import BattleLust
from armybuilder.games.game import AnyGame
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.games.mathain.game import Mathain
from armybuilder.games.warband.game import Warband
from armybuilder.games.world_of_legend.game import WorldOfLegend
from rules.engine.documents import ArmyDocument
from rules.engine.roster import Roster

DEFAULT: AnyGame = LEGIONS  # the game of a new army, and of a file that names none
SMALLER_GAMES: tuple[AnyGame, ...] = (Mathain(), WorldOfLegend(), Warband(), BattleLust())
_ALL: tuple[AnyGame, ...] = (LEGIONS, LEGIONS_LIST, *SMALLER_GAMES)
GAMES = {game.key: game for game in _ALL}


def price_army(army: ArmyDocument, revision: str | None) -> Roster:
    """Prices an army that is not stored, by the site's catalogue at `revision`, or with None by what Muster ships."""
    game = GAMES[army.game]
    return game.price(army, game.catalogue(revision))
