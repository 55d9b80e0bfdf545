"""A battle at one moment. Nothing here is ever changed in place, so the log can keep earlier states for Undo."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from rules.engine.legions.play import victory
from rules.engine.legions.play.phases import ENDS_ON, INITIATIVE_CARDS, Phase
from rules.engine.legions.play.taps import Feature, Figure, Marker, piece_key
from rules.engine.messages import Message, Text
from rules.engine.roster import Card, Roster
from rules.engine.text import numbered

OWN = 0  # the side of the player who began the battle
ENEMY = 1
SIDES = (OWN, ENEMY)
MAX_UNITS = 150  # on a side, copies counted
MAX_OBJECTIVES = 20
MAX_MARKERS = 100
MOST_WOUNDS_GAINED = 99  # by a character


class Status(StrEnum):
    """What has become of a unit."""

    UNSTEADY = "unsteady"
    BROKEN = "broken"
    DESTROYED = "destroyed"

    @property
    def label(self) -> Text:
        return _STATUS_LABELS[self]


_STATUS_LABELS = {
    Status.UNSTEADY: Message("Unsteady"),
    Status.BROKEN: Message("Broken"),
    Status.DESTROYED: Message("Destroyed"),
}


@dataclass(frozen=True)
class Piece:
    """One copy of a unit, on the table."""

    side: int
    name: Text
    points: int
    wounds: int  # at the start
    wounds_left: int
    most_wounds: int
    unsteady_at: int = 0  # wounds left
    mana: int | None = None  # None for a unit that began with none
    one_use: int = 0  # how many scrolls and potions it has
    used: frozenset[int] = frozenset()
    is_broken: bool = False
    stats: Mapping[Figure, int] = field(default_factory=dict)  # those that a player has typed in

    @classmethod
    def unhurt(cls, side: int, card: Card, name: Text) -> Self:
        wounds, *mana = card.tracks
        # Healing stops at starting wounds, but Stormbringer and Life Leech take a character past them.
        gained = MOST_WOUNDS_GAINED if card.category == "heroes" else 0
        return cls(
            side=side,
            name=name,
            points=card.points,
            wounds=wounds.boxes,
            wounds_left=wounds.boxes,
            most_wounds=wounds.boxes + gained,
            unsteady_at=wounds.boxes - wounds.mark if wounds.mark else 0,
            mana=mana[0].boxes if mana else None,
            one_use=len(card.one_use),
        )

    @property
    def is_in_play(self) -> bool:
        return self.wounds_left > 0 and not self.is_broken

    @property
    def status(self) -> Status | None:
        if self.wounds_left <= 0:
            return Status.DESTROYED
        if self.is_broken:
            return Status.BROKEN
        return Status.UNSTEADY if self.wounds_left <= self.unsteady_at else None

    @property
    def conceded(self) -> float:
        """What the other side scores for it."""
        wounds_left = 0 if self.is_broken else self.wounds_left
        return victory.unit_score(self.points, wounds_left, self.wounds)


class Side(NamedTuple):
    name: Text
    points: int
    roster: Roster | None = None  # with none, its units are typed in as they are met

    @classmethod
    def of(cls, roster: Roster) -> Self:
        return cls(roster.name, roster.total, roster)

    def card_places(self) -> list[int]:
        """For each piece, its card's place in the roster. Stored taps number pieces so, and this can never change."""
        if self.roster is None:
            return []
        return [
            place
            for meter in self.roster.meters
            for place, card in enumerate(self.roster.cards)
            if card.category == meter.category
            for _copy in range(card.copies)
        ]

    def pieces(self, side: int) -> Iterator[Piece]:
        cards = [self.roster.cards[place] for place in self.card_places()] if self.roster else []
        names = numbered([str(card.name) for card in cards])
        for card, name in zip(cards, names, strict=True):
            yield Piece.unhurt(side, card, name)


class Initiative(NamedTuple):
    """One turn's cards, and the dice that part them if they are equal."""

    own_card: int
    enemy_card: int
    own_die: int = 0
    enemy_die: int = 0

    @property
    def first_side(self) -> int:
        return OWN if (self.own_card, self.own_die) > (self.enemy_card, self.enemy_die) else ENEMY


class Objective(NamedTuple):
    name: str
    points: int
    holder: int | None = None


@dataclass(frozen=True)
class BattleState:
    sides: tuple[Side, Side]
    pieces: Mapping[str, Piece]
    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    initiatives: Mapping[int, Initiative] = field(default_factory=dict)  # by turn, where Muster drew the cards
    markers: Mapping[str, Marker] = field(default_factory=dict)  # by the id of the tap that placed it
    terrain: Mapping[int, tuple[Feature, ...]] = field(default_factory=dict)  # by sector
    roll_offs: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # the latest dice of each kind
    objectives: Mapping[int, Objective] = field(default_factory=dict)
    holders: Mapping[int, int] = field(default_factory=dict)  # the side that holds a table quarter, by its place
    seals: Mapping[int, str] = field(default_factory=dict)  # by side, the id of the tap that has its figures
    ended_by: frozenset[int] = frozenset()

    @classmethod
    def at_the_start(cls, own: Side, enemy: Side) -> Self:
        pieces = {
            piece_key(number, unit): piece
            for number, side in enumerate((own, enemy))
            for unit, piece in enumerate(side.pieces(number))
        }
        return cls((own, enemy), pieces)

    def with_piece(self, key: str, piece: Piece) -> Self:
        return replace(self, pieces={**self.pieces, key: piece})

    def pieces_of(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    @property
    def is_over(self) -> bool:
        return bool(self.ended_by)

    @property
    def stakes(self) -> victory.Stakes:
        return victory.stakes(self.sides[OWN].points, self.sides[ENEMY].points)

    @property
    def needs_end_roll(self) -> bool:
        return self.phase is Phase.END and self.turn in ENDS_ON and not self.is_over

    def cards_left(self, side: int) -> list[int]:
        drawn = {cards[side] for cards in self.initiatives.values()}
        return [card for card in INITIATIVE_CARDS if card not in drawn]

    def score(self, side: int, quarter_figures: tuple[int, ...] = ()) -> victory.Score:
        """The log knows whether a side's figures for the quarters can be shown."""
        other = other_side(side)
        held = [figure for quarter, figure in enumerate(quarter_figures) if self.holders.get(quarter) == side]
        return victory.Score(
            units=sum(piece.conceded for piece in self.pieces_of(other)),
            bonus=victory.underdog_bonus(self.sides[side].points, self.sides[other].points),
            quarters=sum(held),
            objectives=sum(objective.points for objective in self.objectives.values() if objective.holder == side),
        )


def other_side(side: int) -> int:
    return ENEMY if side == OWN else OWN
