"""A battle as it stands: its two sides, the turn and the score. taps.py changes it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from rules.engine.legions import victory
from rules.engine.messages import Message, Text
from rules.engine.roster import Card, Roster
from rules.engine.text import numbered

OWN = 0  # the side of the player who keeps the score
ENEMY = 1
MAX_UNITS = 150  # on a side, copies counted
LAST_TURN = 8
ENDS_ON = {6: 1, 7: 5}  # after this turn the game ends on a D6 of this or less (p. 6)
INITIATIVE_CARDS = range(1, 9)  # each side turns each of its own once
MOST_WOUNDS_GAINED = 99  # by a character


class Phase(StrEnum):
    """In the order of a turn."""

    INITIATIVE = "initiative"
    MAGIC = "magic"
    CHARGES = "charges"
    MOVE_AND_FIRE = "move-and-fire"
    COMBAT = "combat"
    END = "end"

    @property
    def label(self) -> Text:
        return _PHASE_LABELS[self]

    @property
    def reminder(self) -> Text:
        return _PHASE_REMINDERS[self]

    @property
    def following(self) -> "Phase":
        """After the last comes the first, of the next turn."""
        phases = list(Phase)
        return phases[(phases.index(self) + 1) % len(phases)]


_PHASE_LABELS = {
    Phase.INITIATIVE: Message("Initiative"),
    Phase.MAGIC: Message("Magic"),
    Phase.CHARGES: Message("Charges"),
    Phase.MOVE_AND_FIRE: Message("Move and fire"),
    Phase.COMBAT: Message("Combat"),
    Phase.END: Message("End"),
}
_PHASE_REMINDERS = {
    Phase.INITIATIVE: Message(
        "Each side turns a card, and the higher goes first in magic, charges, and move and fire."
    ),
    Phase.MAGIC: Message("Each mage makes one cast or dispel, spending 1 to level + 1 mana. Not from melee."),
    Phase.CHARGES: Message(
        "Charges reach 2 × Mv. The charged unit holds, shoots, counter-charges or, if it can, evades."
    ),
    Phase.MOVE_AND_FIRE: Message(
        'Doubling is 2 × Mv, 6" clear of enemies. No shots after doubling, charging or evading.'
    ),
    Phase.COMBAT: Message(
        "Both sides strike at once. The winner rolls 2D6 + the margin, and breaks the loser by beating its T&L."
    ),
    Phase.END: Message("Remove what is destroyed or broken, and end this turn's spells."),
}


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


@dataclass
class Piece:
    """One copy of a unit, on the table."""

    card: Card
    name: Text
    wounds_left: int
    mana: int | None  # None for a unit that began with none
    is_broken: bool = False
    used: frozenset[int] = frozenset()  # places in `card.one_use`

    @classmethod
    def unhurt(cls, card: Card, name: Text) -> Self:
        wounds, *mana = card.tracks
        return cls(card, name, wounds_left=wounds.boxes, mana=mana[0].boxes if mana else None)

    @property
    def starting_wounds(self) -> int:
        return self.card.tracks[0].boxes

    @property
    def most_wounds(self) -> int:
        """Healing stops at its starting wounds, but Stormbringer and Life Leech take a character past them."""
        if self.card.category == "heroes":
            return self.starting_wounds + MOST_WOUNDS_GAINED
        return self.starting_wounds

    @property
    def status(self) -> Status | None:
        if self.wounds_left <= 0:
            return Status.DESTROYED
        if self.is_broken:
            return Status.BROKEN
        unsteady_after = self.card.tracks[0].mark
        if unsteady_after and self.starting_wounds - self.wounds_left >= unsteady_after:
            return Status.UNSTEADY
        return None

    @property
    def conceded(self) -> float:
        """What the other side scores for it."""
        wounds_left = 0 if self.is_broken else self.wounds_left
        return victory.unit_score(self.card.points, wounds_left, self.starting_wounds)


@dataclass
class Side:
    name: Text
    points: int
    pieces: list[Piece] = field(default_factory=list)
    has_roster: bool = False  # or else its units are typed in as they are met
    quarters: tuple[int, ...] = ()  # its sealed figure for each table quarter

    @classmethod
    def of(cls, roster: Roster) -> Self:
        """Stored taps name a piece by its place, so this order can never change."""
        cards = [card for _, section in roster.sections for card in section for _ in range(card.copies)]
        # A battle is replayed for each reader, so the names that are numbered are those that this one sees.
        names = numbered([str(card.name) for card in cards])
        pieces = [Piece.unhurt(card, name) for card, name in zip(cards, names, strict=True)]
        return cls(roster.name, roster.total, pieces, has_roster=True)


class Score(NamedTuple):
    units: float
    bonus: float  # for the smaller army
    quarters: int

    @property
    def total(self) -> float:
        return self.units + self.bonus + self.quarters


class Initiative(NamedTuple):
    """One turn's cards, and the dice that part them if they are equal."""

    own_card: int
    enemy_card: int
    own_die: int = 0
    enemy_die: int = 0

    @property
    def own_side_goes_first(self) -> bool:
        if self.own_card == self.enemy_card:
            return self.own_die > self.enemy_die
        return self.own_card > self.enemy_card


class EndRoll(NamedTuple):
    """A roll to see whether the game ends."""

    after_turn: int
    die: int


@dataclass
class BattleState:
    sides: tuple[Side, Side]
    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    initiatives: dict[int, Initiative] = field(default_factory=dict)  # by turn, where Muster drew the cards
    last_end_roll: EndRoll | None = None
    holders: dict[int, int] = field(default_factory=dict)  # the side that holds a table quarter, by its place
    is_over: bool = False
    last_tap: Text = ""  # what Undo would take back

    @property
    def stakes(self) -> victory.Stakes:
        return victory.stakes(self.sides[OWN].points, self.sides[ENEMY].points)

    @property
    def needs_end_roll(self) -> bool:
        return self.phase is Phase.END and self.turn in ENDS_ON and not self.is_over

    def cards_left(self, side: int) -> list[int]:
        drawn = {cards.own_card if side == OWN else cards.enemy_card for cards in self.initiatives.values()}
        return [card for card in INITIATIVE_CARDS if card not in drawn]

    def score(self, side: int) -> Score:
        scorer = self.sides[side]
        opponent = self.sides[ENEMY if side == OWN else OWN]
        held = [figure for quarter, figure in enumerate(scorer.quarters) if self.holders.get(quarter) == side]
        return Score(
            units=sum(piece.conceded for piece in opponent.pieces),
            bonus=victory.underdog_bonus(scorer.points, opponent.points),
            quarters=sum(held),
        )

    @property
    def result(self) -> victory.Result:
        """For the player's own side, if the battle ended now."""
        return victory.result(self.score(OWN).total, self.score(ENEMY).total)
