"""What a tap can hold. A battle is stored as its two rosters and its taps, which are only ever added to.

A stored tap is replayed in every later release, so a field keeps its meaning, and its default.
"""

from typing import Annotated, Literal

from pydantic import Field, Strict

from rules.engine.documents import Document, Flag, Name, PointsLimit, between
from rules.engine.legions.play.phases import LAST_TURN, Phase

MOST_WOUNDS = 999  # of a typed-in unit, and in one tap
MOST_IN_A_FIGHT = 12  # pieces
MOST_DICE = 999  # in one roll
MOST_ROLLS = 200  # in one tap
MOST_UNIT_NUMBER = 999_999_999
SECTORS = 6

TAP_ID = r"[A-Za-z0-9_.-]{1,40}"

TapId = Annotated[str, Field(strict=True, pattern=f"^{TAP_ID}$")]
PieceKey = Annotated[str, Field(strict=True, pattern=r"^[01]-[0-9]{1,9}$")]  # its side, and its number there
Code = Annotated[str, Field(strict=True, pattern=r"^[a-z0-9-]{0,30}$")]
SideNumber = Annotated[int, between(0, 1)]
Amount = Annotated[int, between(-MOST_WOUNDS, MOST_WOUNDS)]
Place = Annotated[int, between(0, 999)]
Sector = Annotated[int, between(0, SECTORS - 1)]
Figure = Literal[
    "stands",
    "combat_skill",
    "attacks",
    "might",
    "protection",
    "leadership",
    "missile_skill",
    "missile_attacks",
    "weapon_might",
]

Action = Literal[
    # Format 1 has these too.
    "wound",
    "mana",
    "broken",
    "use",
    "enemy",
    "next",
    "draw",
    "roll",
    "end",
    "hold",
    "share",  # format 1's figures for the quarters, which count in the score at once
    # What is worked out with dice, and applied as one step.
    "fight",
    "shoot",
    "cast",
    "dispel",
    "cancel",
    "drink",
    "test",
    # Units that Muster knows too little of.
    "correct",
    "remove",
    "stats",
    # The table.
    "terrain",
    "roll-off",
    "objective",
    "claim",
    "drop",
    "seal",
    # About the log itself.
    "undo",
    "keep",
    "join",
]


class Change(Document):
    """What becomes of one piece."""

    piece: PieceKey
    wounds: Amount = 0  # lost; below 0, gained
    mana: Amount = 0  # spent
    broken: Flag = False
    use: Place | None = None  # of its scrolls and potions


class Marker(Document):
    """A spell or a potion that is still at work."""

    spell: Name  # its key
    side: SideNumber = 0  # the caster's
    piece: PieceKey | None = None  # None if it covers an army
    lasts: Literal["turn", "lasting", "aura"] = "lasting"
    die: Annotated[int, between(0, 6)] = 0  # for a spell whose effect is rolled


class Roll(Document):
    """Dice as they fell, or with no `dice` what a player entered."""

    what: Code
    piece: PieceKey | None = None
    needed: Annotated[int, between(0, 999)] = 0
    dice: Annotated[str, Field(strict=True, max_length=MOST_DICE, pattern=r"^[0-9]*$")] = ""  # a digit for each
    result: Annotated[int, between(0, 9_999)] = 0


class Feature(Document):
    """A piece of terrain. terrain.py has its codes."""

    kind: Code
    details: Annotated[tuple[Code, ...], Field(max_length=3)] = ()
    route: Annotated[tuple[Sector, ...], Field(max_length=SECTORS)] = ()  # of a watercourse or a road
    edges: Annotated[tuple[Code, ...], Field(max_length=2)] = ()  # by which that meets the table's edge


class SectorTerrain(Document):
    sector: Sector
    features: Annotated[tuple[Feature, ...], Field(max_length=2)] = ()


class Tap(Document):
    """One thing that happened. Side 0 is that of the player who began the battle."""

    id: TapId
    do: Action
    by: SideNumber = 0  # whose phone it came from
    turn: Annotated[int, between(0, LAST_TURN)] = 0  # as that phone had it. Format 1 does not say.
    phase: Phase | None = None
    seen: Annotated[int, Strict(), Field(ge=0, le=1_000_000)] = 0  # how much of the log that phone had

    side: SideNumber = 0
    unit: Annotated[int, between(0, MOST_UNIT_NUMBER)] = 0  # the number of a piece in its side, or of an objective
    which: Place = 0  # of a unit's scrolls and potions, of the quarters or of the roll-offs
    amount: Amount = 0  # wounds, mana or a die; for a tick, 1 or 0
    name: Name = ""  # of a typed-in unit, an objective, a spell or a test
    figures: Annotated[tuple[PointsLimit, ...], Field(max_length=4)] = ()  # points and wounds, cards, dice or quarters
    stats: dict[Figure, Annotated[int, between(0, 99)]] = {}
    target: TapId | None = None  # the tap that it takes back or keeps, or that cast the spell which it ends

    pieces: Annotated[tuple[PieceKey, ...], Field(max_length=MOST_IN_A_FIGHT)] = ()  # whoever acts comes first
    changes: Annotated[tuple[Change, ...], Field(max_length=MOST_IN_A_FIGHT)] = ()
    marker: Marker | None = None
    rolls: Annotated[tuple[Roll, ...], Field(max_length=MOST_ROLLS)] = ()
    failed: Flag = False  # for a spell, a dispel or a test
    terrain: Annotated[tuple[SectorTerrain, ...], Field(max_length=SECTORS)] = ()

    @property
    def piece(self) -> str:
        return piece_key(self.side, self.unit)

    def stored(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)


def piece_key(side: int, unit: int) -> str:
    return f"{side}-{unit}"
