"""What Finish my army and Mend my army show: each plan, and the army as it would be. The engine makes the plans."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy
from armybuilder.books.proposal_keys import key_of, label_for
from armybuilder.books.troop_types import enlisted
from armybuilder.builder.services.units import Plan
from armybuilder.editions.shelf import Book, as_the_army_has_it
from armybuilder.editions.updates import inventions_in
from armybuilder.games.legions.game import LEGIONS
from rules.engine.books import Inventions, used_by
from rules.engine.figures import Stock
from rules.engine.legions.army import stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.outcomes import Edit, Outcome
from rules.engine.legions.planner.planning import propose, slack
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.roster import Card, Roster, in_points

LoadedLegionsArmy = LoadedArmy[ArmyDesign, Catalogue]

NO_BREAK_SPACE = "\u00a0"
# The stats that head a card's columns. Attacks stand in brackets after their skill.
STAT_COLUMNS = ("move", "combat_skill", "missile_skill", "might", "protection", "wounds", "leadership")


class Line(NamedTuple):
    """One unit that is added or changed."""

    category: str
    name: Text
    words: Text
    points: int  # gained by the army, so a cut's are negative


class Proposal(NamedTuple):
    key: str  # the page posts this
    name: Text
    changes: list[Line]  # to the units that the army has
    additions: list[Line]
    after: Roster

    @property
    def points(self) -> int:
        return sum(line.points for line in (*self.changes, *self.additions))

    @property
    def falls_short(self) -> bool:
        limit = self.after.limit
        return limit is not None and limit - self.after.total > slack(limit)


class Wishes(NamedTuple):
    """What the player asks for."""

    book: Book | None
    copies: int
    locked: Collection[int]  # units' ids
    stock: Stock | None


def lock_labels(roster: Roster) -> list[Text]:
    """One for each unit. Units that share a name are numbered in the army's order, and give their points."""
    with_name = Counter(str(card.name) for card in roster.cards)
    so_far = Counter[str]()
    labels = []
    for card in roster.cards:
        name = str(card.name)
        so_far[name] += 1
        numbered = Message(
            "%(unit)s (no. %(number)s, %(points)s)", unit=card.title, number=so_far[name], points=in_points(card.total)
        )
        labels.append(numbered if with_name[name] > 1 else card.title)
    return labels


def proposals_for(army: LoadedLegionsArmy, wishes: Wishes) -> tuple[list[Proposal], bool]:
    """And whether the search stopped early. An invention is priced by the army's own copy, where it has one."""
    recruits = []
    inventions: Inventions = army.design.inventions
    if wishes.book:
        book = as_the_army_has_it(wishes.book, army.design)
        recruits = [Design.model_validate(unit) for unit in enlisted(book, army.revision).values()]
        inventions = {**inventions_in(book, army.revision), **inventions}
        army = replace(army, catalogue=LEGIONS.with_inventions(army.catalogue, inventions))
    locked = frozenset(place for place, unit in enumerate(army.units) if unit.pk in wishes.locked)
    found = propose(Brief(army.design, army.catalogue, recruits, wishes.copies, locked, wishes.stock), army.roster)
    return [_proposal(army, outcome, inventions) for outcome in found.outcomes], found.stopped_early


def _proposal(army: LoadedLegionsArmy, outcome: Outcome, inventions: Inventions) -> Proposal:
    return Proposal(
        key=key_of(_plan(army, outcome, inventions), army),
        name=outcome.name,
        changes=[_change(army, edit) for edit in outcome.edits],
        additions=[_addition(army, unit) for unit in outcome.added],
        after=outcome.after,
    )


def _plan(army: LoadedLegionsArmy, outcome: Outcome, inventions: Inventions) -> Plan:
    split_off = [unit for edit in outcome.edits for unit in edit.becomes[1:]]
    return Plan(
        label=label_for(army),
        added=[*split_off, *outcome.added],
        changed={army.units[edit.place].pk: next(iter(edit.becomes), None) for edit in outcome.edits},
        inventions=used_by(outcome.added, inventions),
    )


def _change(army: LoadedLegionsArmy, edit: Edit) -> Line:
    card = army.roster.cards[edit.place]
    category = edit.becomes[0].category if edit.becomes else card.category
    return Line(category, card.title, edit.words, edit.points)


def _addition(army: LoadedLegionsArmy, unit: Design) -> Line:
    card = LEGIONS.card(unit, army.design, army.catalogue)
    return Line(card.category, card.title, _describe(army, unit, card), card.total)


def _describe(army: LoadedLegionsArmy, unit: Design, card: Card) -> Text:
    """Its size and its choices, and under those its stats."""
    size = plural("%(count)s stand.", "%(count)s stands.", unit.stands) if unit.stands > 1 else ""
    stand = stand_in(army.design, unit, army.catalogue)
    can_shoot = stand.missiles or stand.machines
    stats = [
        _on_one_line(f"{STATS[key].short} {column.text}")
        for key, column in zip(STAT_COLUMNS, card.stats, strict=True)
        if can_shoot or key != "missile_skill"
    ]
    return joined("\n", [joined(" ", [size, card.summary]), joined(" · ", stats)])


def _on_one_line(text: str) -> str:
    return NO_BREAK_SPACE.join(text.split())
