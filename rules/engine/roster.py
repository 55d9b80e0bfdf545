"""A priced army, in terms that fit any game. Pages, exports, the command and the API all read these.

Frozen rosters and battles store a Roster, less every field that is at its default. So a field that is added here
needs a default, and a default never changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.messages import Message, Text, alphabetical, in_english, joined, plural

MOST_TRACKS = 2_000  # on paper
MOST_PIECES_DRAWN = 6  # on the card of a smaller game's unit


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule, or a piece of advice. The code is public; the message gives the way out."""

    code: str
    message: Text


@dataclass(frozen=True, slots=True)
class Term:
    """A label and its text: a cell of a stat line, a line of a card, an entry of the glossary."""

    label: Text
    text: Text


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to tick at the table. Something happens on ticking box number `mark`."""

    label: Text
    boxes: int
    mark: int | None = None


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Card:
    """One unit. `points` is for one copy."""

    name: Text
    category: str
    copies: int
    points: int
    pieces: int  # how many stands or models to draw
    subtitle: Text
    price_note: Text = ""
    stats: tuple[Term, ...] = ()
    gear: tuple[Text, ...] = ()  # every choice, free ones too
    summary: Text = ""  # the choices that tell it from other units
    details: tuple[Term, ...] = ()
    glossary: tuple[Term, ...] = ()
    house_rules: tuple[Term, ...] = ()
    problems: tuple[Problem, ...] = ()
    advice: tuple[Problem, ...] = ()
    notes: str = ""
    priced: bool = True  # False in a game with no points
    members: tuple[tuple[Text, ...], ...] = ()  # a table of its models or soldiers, headings first
    block: tuple[int, ...] = ()  # the models in each rank, to draw
    tracks: tuple[Track, ...] = ()
    spells: tuple[Term, ...] = ()
    answer: dict[str, Any] = field(default_factory=dict, hash=False)  # the game's own keys in the pricing answer
    one_use: tuple[Text, ...] = ()  # what is ticked off at the table
    source: Text = ""  # the army book that it came from
    departures: tuple[Text, ...] = ()  # from that book
    icon: str = ""  # a key of looks.ICONS; blank only in an older snapshot
    is_unchecked: bool = False  # its `source` is only its player's word
    inventions: tuple[Term, ...] = ()  # the players' own entries that it uses, each in full

    @property
    def total(self) -> int:
        return self.points * self.copies

    @property
    def lines(self) -> list[Term]:
        """Its table and its details, for formats that have no tables."""
        if not self.members:
            return list(self.details)
        (_, *headings), *rows = self.members
        lines = []
        for name, *figures in rows:
            cells = (joined(" ", pair) for pair in zip(headings, figures, strict=True))
            lines.append(Term(name, joined(", ", cells)))
        return [*lines, *self.details]

    @property
    def title(self) -> Text:
        if self.copies == 1:
            return self.name
        return joined(" × ", [self.name, str(self.copies)])

    @property
    def points_text(self) -> Text:
        if not self.priced:
            return ""
        price = with_aside(in_points(self.points), self.price_note)
        if self.copies == 1:
            return price
        return Message("%(price)s each, %(total)s in all", price=price, total=self.total)


@dataclass(frozen=True, slots=True)
class Meter:
    """How one category stands against its limit. `fill` and `mark` are percentages of the bar, if it has one."""

    category: str
    label: Text
    points: int | None
    rule: Text
    status: Text
    ok: bool
    fill: int | None
    mark: int | None = None
    slots: tuple[bool, ...] = ()  # in place of a bar: whether each is filled
    bound: int | None = None  # its most points, or with a `mark` its least, unless that moves with what is spent

    @property
    def heading(self) -> Text:
        spent = self.label if self.points is None else labelled(self.label, in_points(self.points))
        return with_aside(spent, self.rule)


@dataclass(frozen=True, slots=True)
class Roster:
    name: Text
    game: str  # its title
    notes: str
    limit: int | None
    cards: tuple[Card, ...]
    meters: tuple[Meter, ...]
    problems: tuple[Problem, ...] = ()  # the army's own
    advice: tuple[Problem, ...] = ()
    house_rules: tuple[Term, ...] = ()
    facts: tuple[Term, ...] = ()
    tally: Text = ""  # stands in for the total where points are not summed
    footnote: Text = ""  # for the printed sheet
    answer: dict[str, object] = field(default_factory=dict)  # the game's own keys in the pricing answer
    is_list: bool = False  # troop types to choose from, and no army
    emblem: str = ""  # a key of looks.EMBLEMS; blank only in an older snapshot
    colour: str = ""  # a key of looks.COLOURS, likewise
    inventions: tuple[Term, ...] = ()  # each in full: those of its cards, and in a book all
    pack: Text = ""  # the name of the rule pack that it was checked against
    pack_rules: tuple[Text, ...] = ()  # that pack's sentences, where it sets more than the limit

    @property
    def total(self) -> int:
        return sum(card.total for card in self.cards)

    @property
    def points_text(self) -> Text:
        if self.tally:
            return self.tally
        if self.limit is None:
            return in_points(self.total)
        return plural("%(total)s of %(count)s point", "%(total)s of %(count)s points", self.limit, total=self.total)

    @property
    def legal(self) -> bool:
        return not self.problems and not any(card.problems for card in self.cards)

    @property
    def verdict(self) -> Text:
        if self.is_list:
            return Message("Army book") if self.legal else Message("Army book, with problems")
        if self.pack:
            wording = Message("Legal under %(pack)s") if self.legal else Message("Not legal under %(pack)s")
            return wording.with_values(pack=self.pack)
        if not self.legal:
            return Message("Not legal")
        return Message("Legal, with house rules") if self.house_rules else Message("Legal")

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
    def all_problems(self) -> list[Text]:
        """The army's problems, then each unit's under its name."""
        of_army = [problem.message for problem in self.problems]
        of_units = [labelled(card.name, problem.message) for card in self.cards for problem in card.problems]
        return of_army + of_units

    @property
    def glossary(self) -> list[Term]:
        return in_order({term for card in self.cards for term in card.glossary})


def in_points(points: int) -> Message:
    return plural("%(count)s point", "%(count)s points", points)


def labelled(label: Text, text: Text) -> Message:
    return Message("%(label)s: %(text)s", label=label, text=text)


def with_aside(text: Text, aside: Text) -> Text:
    """The text, with the aside in brackets if there is one."""
    return Message("%(text)s (%(aside)s)", text=text, aside=aside) if aside else text


def in_order(terms: Iterable[Term]) -> list[Term]:
    """Sorted by their English, as `alphabetical` sorts texts."""
    return sorted(terms, key=lambda term: (in_english(term.label), in_english(term.text)))


def points_of(cards: Iterable[Card], category: str | None = None) -> int:
    return sum(card.total for card in cards if category in (None, card.category))


def over_limit(total: int, limit: int | None, pack_sets_it: bool = False) -> tuple[Problem, ...]:
    if limit is None or total <= limit:
        return ()
    if pack_sets_it:
        message = plural(
            "The army is %(count)s point over its rule pack's %(limit)s. Trim or remove a unit.",
            "The army is %(count)s points over its rule pack's %(limit)s. Trim or remove a unit.",
            total - limit,
            limit=limit,
        )
        return (Problem("over-limit", message),)
    message = plural(
        "The army is %(count)s point over its %(limit)s. Trim or remove a unit, or raise the limit.",
        "The army is %(count)s points over its %(limit)s. Trim or remove a unit, or raise the limit.",
        total - limit,
        limit=limit,
    )
    return (Problem("over-limit", message),)


def plain_meters(labels: Mapping[str, Text], cards: tuple[Card, ...]) -> tuple[Meter, ...]:
    """For categories that have no limit."""
    return tuple(
        Meter(category, label, points_of(cards, category), rule="", status="", ok=True, fill=None)
        for category, label in labels.items()
    )


def declared_house_rules(cards: Iterable[Card]) -> tuple[Term, ...]:
    """The units' house rules, gathered by kind."""
    by_kind: dict[Text, set[Text]] = defaultdict(set)
    for card in cards:
        for rule in card.house_rules:
            by_kind[rule.label].add(rule.text)
    terms = (Term(kind, joined(", ", alphabetical(names))) for kind, names in by_kind.items())
    return tuple(in_order(terms))
