"""A battle as it stands: two rosters and every tap since, played through in order. Undo drops the last tap."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, Strict

from rules.engine.documents import Document, Name, PointsLimit, Whole
from rules.engine.legions import victory
from rules.engine.roster import Card, Roster, Track
from rules.engine.text import numbered

MAX_UNITS = 150  # on a side, copies counted
LAST_TURN = 8
ENDS_ON = {6: 1, 7: 5}  # after this turn the game ends on a D6 of this or less (p. 6)
PHASES = {
    "Initiative": "Each side turns a card, and the higher goes first in magic, charges, and move and fire.",
    "Magic": "Each mage makes one cast or dispel, spending 1 to level + 1 mana. Not from melee.",
    "Charges": "Charges reach 2 × Mv. The charged unit holds, shoots, counter-charges or, if it can, evades.",
    "Move and fire": 'Doubling is 2 × Mv, 6" clear of enemies. No shots after doubling, charging or evading.',
    "Combat": "Both sides strike at once. The winner rolls 2D6 + the margin, and breaks the loser by beating its T&L.",
    "End": "Remove what is destroyed or broken, and end this turn's spells.",
}


class Tap(Document):
    """One thing that happened. Side 0 is the player's. Cards and dice are drawn before a tap is stored."""

    do: Literal["wound", "mana", "broken", "use", "enemy", "next", "draw", "roll", "end", "share", "hold"]
    side: Literal[0, 1] = 0
    unit: Whole = 0
    which: Whole = 0  # of a unit's scrolls and potions, or of the quarters
    amount: Annotated[int, Strict(), Field(ge=-9, le=9)] = 0
    name: Name = ""
    figures: Annotated[tuple[PointsLimit, ...], Field(max_length=4)] = ()


class NotNow(ValueError):
    """A tap that the battle cannot take, with the reason."""


@dataclass
class Piece:
    """One copy of a unit."""

    card: Card
    name: str
    left: int
    mana: int | None
    broken: bool = False
    used: frozenset[int] = frozenset()

    @property
    def wounds(self) -> int:
        return self.card.tracks[0].boxes

    @property
    def status(self) -> str:
        if self.left <= 0 or self.broken:
            return "Destroyed" if self.left <= 0 else "Broken"
        mark = self.card.tracks[0].mark
        return "Unsteady" if mark and self.wounds - self.left >= mark else ""

    @property
    def most_wounds(self) -> int:
        """Healing stops at its starting wounds, but Stormbringer and Life Leech take a character past them."""
        return self.wounds + 99 * (self.card.category == "heroes")

    @property
    def conceded(self) -> float:
        return victory.unit_score(self.card.points, 0 if self.broken else self.left, self.wounds)


def _pieces(cards: list[Card]) -> list[Piece]:
    """One for each copy. Those that share a name are numbered."""
    copies = [card for card in cards for _ in range(card.copies)]
    return [
        Piece(card, name, card.tracks[0].boxes, card.tracks[1].boxes if card.tracks[1:] else None)
        for card, name in zip(copies, numbered([str(card.name) for card in copies]), strict=True)
    ]


@dataclass
class Side:
    name: str
    points: int
    pieces: list[Piece]
    is_known: bool = True  # or else its units are typed in as they are met
    quarters: tuple[int, ...] = ()

    @classmethod
    def of(cls, roster: Roster) -> "Side":
        return cls(str(roster.name), roster.total, _pieces([card for _, cards in roster.sections for card in cards]))


class Score(NamedTuple):
    units: float
    bonus: float
    quarters: int

    @property
    def total(self) -> float:
        return self.units + self.bonus + self.quarters


@dataclass
class Battle:
    sides: tuple[Side, Side]
    turn: int = 1
    phase: int = 0
    cards: dict[int, tuple[int, ...]] = field(default_factory=dict)  # by turn: each side's card, then any roll-off
    end_roll: tuple[int, int] | None = None  # the last: after which turn, and the die
    holders: list[int | None] = field(default_factory=lambda: [None] * 4)
    is_over: bool = False
    last: str = ""  # what Undo would take back

    @property
    def stakes(self) -> victory.Stakes:
        return victory.stakes(self.sides[0].points, self.sides[1].points)

    @property
    def needs_roll(self) -> bool:
        return self.phase == len(PHASES) - 1 and self.turn in ENDS_ON and not self.is_over

    def cards_left(self, side: int) -> list[int]:
        return sorted(set(range(1, 9)) - {drawn[side] for drawn in self.cards.values()})

    def score(self, side: int) -> Score:
        own, enemy = self.sides[side], self.sides[1 - side]
        held = sum(figure for figure, holder in zip(own.quarters, self.holders, strict=False) if holder == side)
        return Score(
            sum(piece.conceded for piece in enemy.pieces), victory.underdog_bonus(own.points, enemy.points), held
        )

    @property
    def result(self) -> str:
        return victory.result(self.score(0).total, self.score(1).total)


def played(first: Side, second: Side, taps: Iterable[Tap]) -> Battle:
    battle = Battle((first, second))
    for tap in taps:
        apply(battle, tap)
    return battle


def with_luck(battle: Battle, tap: Tap, dice: Random) -> Tap:
    """Draws the cards or rolls the die that a tap calls for. A player can give the roll of their own die."""
    if tap.do == "draw" and battle.turn not in battle.cards:
        cards = [dice.choice(battle.cards_left(side)) for side in (0, 1)]
        return tap.changed(figures=cards + dice.sample(range(1, 7), 2) * (cards[0] == cards[1]))
    return tap.changed(amount=dice.randint(1, 6)) if tap.do == "roll" and not tap.amount else tap


def apply(battle: Battle, tap: Tap) -> None:
    if tap.do in ("wound", "mana", "broken", "use"):
        pieces = battle.sides[tap.side].pieces
        if tap.unit >= len(pieces):
            raise NotNow("That unit is not in this battle.")
        battle.last = _on_piece(pieces[tap.unit], tap)
    elif tap.do in ("enemy", "share", "hold"):
        battle.last = _on_table(battle, tap)
    elif battle.is_over:
        raise NotNow("The battle is over. Undo its end to play on.")
    else:
        battle.last = _on_turn(battle, tap)


def _on_piece(piece: Piece, tap: Tap) -> str:
    if tap.do == "wound":
        if not 0 <= piece.left - tap.amount <= piece.most_wounds:
            raise NotNow(f"{piece.name} has {'no wounds left' if tap.amount > 0 else 'all of its wounds'}.")
        piece.left -= tap.amount
        return f"{'wounding' if tap.amount > 0 else 'healing'} {piece.name}"
    if tap.do == "mana":
        if piece.mana is None or piece.mana < tap.amount:
            raise NotNow(f"{piece.name} does not have that much mana.")
        piece.mana -= tap.amount
        return f"{piece.name}'s mana"
    if tap.do == "broken":
        piece.broken = bool(tap.amount)
        return f"{'breaking' if piece.broken else 'restoring'} {piece.name}"
    if tap.which >= len(piece.card.one_use):
        raise NotNow(f"{piece.name} has no such scroll or potion.")
    piece.used = piece.used | {tap.which} if tap.amount else piece.used - {tap.which}
    return f"ticking {piece.card.one_use[tap.which]}"


def _on_table(battle: Battle, tap: Tap) -> str:
    if tap.do == "enemy":
        enemy = battle.sides[1]
        if len(tap.figures) != 2 or not 1 <= tap.figures[1] <= 999:
            raise NotNow("An enemy unit needs its points, and from 1 to 999 wounds.")
        if enemy.is_known or len(enemy.pieces) >= MAX_UNITS:
            raise NotNow("No more enemy units can be added.")
        name, tracks = tap.name or f"Enemy unit {len(enemy.pieces) + 1}", (Track("Wounds", tap.figures[1]),)
        enemy.pieces += _pieces([Card(name, "", copies=1, points=tap.figures[0], pieces=1, subtitle="", tracks=tracks)])
        return f"adding {name}"
    if tap.do == "share":
        if (
            fault := victory.sharing_fault(tap.figures, battle.stakes)
            if len(tap.figures) == 4
            else "Give all four quarters."
        ):
            raise NotNow(fault)
        battle.sides[tap.side].quarters = tap.figures
        return "sharing out the quarters"
    if tap.which >= len(victory.QUARTERS):
        raise NotNow("There is no such quarter.")
    battle.holders[tap.which] = tap.side if tap.amount else None
    return f"who holds {victory.QUARTERS[tap.which]}"


def _on_turn(battle: Battle, tap: Tap) -> str:
    if tap.do == "draw":
        if battle.turn in battle.cards:
            raise NotNow("This turn's cards are drawn already.")
        battle.cards[battle.turn], battle.phase = tap.figures, max(battle.phase, 1)
        return "drawing the cards"
    if tap.do == "roll":
        if not battle.needs_roll or not 1 <= tap.amount <= 6:
            raise NotNow("The roll to end the game is one D6, at the end of turns 6 and 7.")
        battle.end_roll, battle.is_over = (battle.turn, tap.amount), tap.amount <= ENDS_ON[battle.turn]
    elif tap.do == "end" or (battle.turn, battle.phase) == (LAST_TURN, len(PHASES) - 1):
        battle.is_over = True
    elif battle.needs_roll:
        raise NotNow("Roll to see whether the game ends.")
    if not battle.is_over:
        turns, battle.phase = divmod(battle.phase + 1, len(PHASES))
        battle.turn += turns
    return "ending the battle" if battle.is_over else f"going on to {list(PHASES)[battle.phase]}"
