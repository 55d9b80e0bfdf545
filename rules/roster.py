"""A priced army, in terms that fit any game. Pages, exports, the command and the API all read these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.text import counted

MOST_TRACKS = 2_000  # on paper


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule, or a piece of advice. The code is public; the message gives the way out."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Term:
    """A label and its text: a cell of a stat line, a line of a card, an entry of the glossary."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to tick at the table. Something happens on ticking box number `mark`."""

    label: str
    boxes: int
    mark: int | None = None


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Card:
    """One unit. `points` is for one copy."""

    name: str
    category: str
    copies: int
    points: int
    pieces: int  # how many stands or models to draw
    subtitle: str
    price_note: str = ""
    stats: tuple[Term, ...] = ()
    gear: tuple[str, ...] = ()  # every choice, free ones too
    summary: str = ""  # the choices that tell it from other units
    details: tuple[Term, ...] = ()
    glossary: tuple[Term, ...] = ()
    house_rules: tuple[Term, ...] = ()
    problems: tuple[Problem, ...] = ()
    advice: tuple[Problem, ...] = ()
    notes: str = ""
    priced: bool = True  # False in a game with no points
    members: tuple[tuple[str, ...], ...] = ()  # a table of its models or soldiers, headings first
    block: tuple[int, ...] = ()  # the models in each rank, to draw
    tracks: tuple[Track, ...] = ()
    spells: tuple[Term, ...] = ()
    answer: dict[str, Any] = field(default_factory=dict, hash=False)  # the game's own keys in the pricing answer
    one_use: tuple[str, ...] = ()  # what is ticked off at the table
    source: str = ""  # the army list that it came from
    departures: tuple[str, ...] = ()  # from that list

    @property
    def total(self) -> int:
        return self.points * self.copies

    @property
    def lines(self) -> list[Term]:
        """Its table and its details, for formats that have no tables."""
        headings, *rows = self.members or [()]
        figures = [Term(row[0], ", ".join(map(" ".join, zip(headings[1:], row[1:], strict=True)))) for row in rows]
        return [*figures, *self.details]

    @property
    def title(self) -> str:
        return f"{self.name} × {self.copies}" if self.copies > 1 else self.name

    @property
    def points_text(self) -> str:
        if not self.priced:
            return ""
        each = f" each, {self.total:,} in all" if self.copies > 1 else ""
        return f"{self.points:,} points{f' ({self.price_note})' if self.price_note else ''}{each}"


@dataclass(frozen=True, slots=True)
class Meter:
    """How one category stands against its limit. `fill` and `mark` are percentages of the bar, if it has one."""

    category: str
    label: str
    points: int | None
    rule: str
    status: str
    ok: bool
    fill: int | None
    mark: int | None = None
    slots: tuple[bool, ...] = ()  # in place of a bar: whether each is filled

    @property
    def heading(self) -> str:
        points = "" if self.points is None else f": {self.points:,} points"
        return self.label + points + (f" ({self.rule})" if self.rule else "")


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    game: str
    notes: str
    limit: int | None
    cards: tuple[Card, ...]
    meters: tuple[Meter, ...]
    problems: tuple[Problem, ...] = ()  # the army's own
    advice: tuple[Problem, ...] = ()
    house_rules: tuple[Term, ...] = ()
    facts: tuple[Term, ...] = ()
    tally: str = ""  # stands in for the total where points are not summed
    footnote: str = ""  # for the printed sheet
    answer: dict[str, Any] = field(default_factory=dict)  # the game's own keys in the pricing answer
    is_list: bool = False  # troop types to choose from, and no army

    @property
    def total(self) -> int:
        return sum(card.total for card in self.cards)

    @property
    def points_text(self) -> str:
        if self.tally:
            return self.tally
        return f"{self.total:,} points" if self.limit is None else f"{self.total:,} of {self.limit:,} points"

    @property
    def legal(self) -> bool:
        return not self.problems and not any(card.problems for card in self.cards)

    @property
    def verdict(self) -> str:
        if self.is_list:
            return "Army list" if self.legal else "Army list, with problems"
        if not self.legal:
            return "Not legal"
        return "Legal, with house rules" if self.house_rules else "Legal"

    @property
    def unit_count(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def prints_every_copy(self) -> bool:
        """Or else one set of boxes and one card stand for all of a unit's copies."""
        return sum(card.copies * max(1, len(card.tracks)) for card in self.cards) <= MOST_TRACKS

    @property
    def sections(self) -> list[tuple[Meter, list[Card]]]:
        return [(meter, [card for card in self.cards if card.category == meter.category]) for meter in self.meters]

    @property
    def all_problems(self) -> list[str]:
        """The army's problems, then each unit's under its name."""
        of_units = [f"{card.name}: {problem.message}" for card in self.cards for problem in card.problems]
        return [problem.message for problem in self.problems] + of_units

    @property
    def glossary(self) -> list[Term]:
        return sorted({term for card in self.cards for term in card.glossary}, key=lambda term: (term.label, term.text))


def points_of(cards: Iterable[Card], category: str | None = None) -> int:
    return sum(card.total for card in cards if category in (None, card.category))


def over_limit(total: int, limit: int | None) -> tuple[Problem, ...]:
    if limit is None or total <= limit:
        return ()
    over = f"The army is {counted(total - limit, 'point')} over its {limit:,}."
    return (Problem("over-limit", f"{over} Trim or remove a unit, or raise the limit."),)


def plain_meters(labels: Mapping[str, str], cards: tuple[Card, ...]) -> tuple[Meter, ...]:
    """For categories that have no limit."""
    return tuple(Meter(key, label, points_of(cards, key), "", "", True, None) for key, label in labels.items())


def declared(cards: Iterable[Card]) -> tuple[Term, ...]:
    """The units' house rules, gathered by kind."""
    names: dict[str, set[str]] = {}
    for card in cards:
        for rule in card.house_rules:
            names.setdefault(rule.label, set()).add(rule.text)
    return tuple(Term(label, ", ".join(sorted(names[label]))) for label in sorted(names))
