"""What an event's settings can be, on its form and in its file alike."""

from functools import cache
from zoneinfo import available_timezones

from armybuilder.games.game import AnyGame
from armybuilder.games.registry import DEFAULT, SMALLER_GAMES

DEFAULT_ROUNDS = 3
FIRST_YEAR = 2000
LAST_YEAR = 2100


def event_games() -> dict[str, AnyGame]:
    return {game.key: game for game in (DEFAULT, *SMALLER_GAMES)}


@cache
def time_zones() -> list[str]:
    """Those that are named after a place. Listing them reads hundreds of files."""
    named = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return ["UTC", *sorted(named)]
