"""The table of terrain (pp. 6 to 8, 47), as data for the page to roll on. Stored taps name its codes."""

from dataclasses import dataclass

from rules.engine.messages import Message, Text

HAS_A_FEATURE_ON = 4  # a sector's D6, or less


@dataclass(frozen=True)
class Terrain:
    kind: str
    name: Text
    effect: Text
    further_rolls: tuple[tuple[str, ...], ...] = ()  # for each, the code of a detail for each face of a D6
    once_only: bool = False
    has_a_road: bool = False
    is_a_watercourse: bool = False


def _d3(*codes: str) -> tuple[str, ...]:
    return tuple(code for code in codes for _face in range(2))


_SIZE = ("small", "medium", "medium", "medium", "medium", "large")
_HILL = Message("−1 to hit a unit that is uphill. From it, units see over what is in the way.")
_BUILDING = Message("A building holds a unit and a character: −2 to hit them, with no support and no charge bonus.")

# By the roll of 2D6.
TERRAIN = {
    2: Terrain(
        "watercourse",
        Message("Watercourse"),
        Message("It has a bridge or ford in each sector. A river is crossed only there, and a stream stops doubling."),
        (("river", "river", "stream", "stream", "stream", "stream"),),
        once_only=True,
        is_a_watercourse=True,
    ),
    3: Terrain(
        "village",
        Message("Village"),
        _BUILDING,
        (_d3("houses-2", "houses-3", "houses-4"),),
        once_only=True,
        has_a_road=True,
    ),
    4: Terrain("steep-hill", Message("Steep hill"), _HILL, (_SIZE, _d3("sides-1", "sides-2", "sides-3")), True),
    5: Terrain(
        "fields",
        Message("Fields"),
        Message("Hedges, fences or walls: no doubling, −1 to hit a defender, no support and no charge bonus."),
        (_d3("fields-1", "fields-2", "fields-3"),),
    ),
    6: Terrain(
        "wood",
        Message("Wood"),
        Message('No doubling, except for Light Troops. Sight reaches 2" in or out, and 4" within.'),
        (_SIZE,),
    ),
    7: Terrain("hill", Message("Gentle hill"), _HILL, (_SIZE,)),
    8: Terrain(
        "rough",
        Message("Rough ground"),
        Message("No doubling, except for Light Troops."),
        (("blocks-sight",) * 3 + ("open-sight",) * 3,),
    ),
    9: Terrain("marsh", Message("Marsh"), Message("No doubling, except for Light or Aquatic troops."), (_SIZE,)),
    10: Terrain("farm", Message("Building and field"), _BUILDING, once_only=True),
    11: Terrain(
        "monument", Message("Monument"), Message("Stones or a shrine. Agree whether it is arcane."), once_only=True
    ),
    12: Terrain(
        "fort",
        Message("Fort on a hill"),
        _BUILDING,
        (("medium",) * 4 + ("large",) * 2,),
        once_only=True,
        has_a_road=True,
    ),
}

DETAILS = {
    "small": Message("small"),
    "medium": Message("medium"),
    "large": Message("large"),
    "river": Message("impassable river"),
    "stream": Message("stream"),
    "houses-2": Message("2 houses"),
    "houses-3": Message("3 houses"),
    "houses-4": Message("4 houses"),
    "sides-1": Message("1 impassable side"),
    "sides-2": Message("2 impassable sides"),
    "sides-3": Message("3 impassable sides"),
    "fields-1": Message("1 field"),
    "fields-2": Message("2 fields"),
    "fields-3": Message("3 fields"),
    "blocks-sight": Message("blocks sight"),
    "open-sight": Message("does not block sight"),
}
