"""What Finish my army and Mend my army show: each plan, and the army as it would be. The engine makes the plans."""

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
from rules.engine.legions.planner.labels import unit_labels
from rules.engine.legions.planner.outcomes import Edit, Outcome
from rules.engine.legions.planner.planning import propose
from rules.engine.legions.stats import STATS
from rules.engine.messages import Text, joined, plural
from rules.engine.roster import Card, Roster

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


class Proposed(NamedTuple):
    proposals: list[Proposal]
    stopped_early: bool
    shortfall: Text  # why they do not come near the limit; blank if they do


class Wishes(NamedTuple):
    """What the player asks for."""

    book: Book | None
    copies: int
    locked: Collection[int]  # units' ids
    stock: Stock | None


def proposals_for(army: LoadedLegionsArmy, wishes: Wishes) -> Proposed:
    """An invention is priced by the army's own copy, where it has one."""
    recruits = []
    inventions: Inventions = army.design.inventions
    if wishes.book:
        book = as_the_army_has_it(wishes.book, army.design)
        recruits = [Design.model_validate(unit) for unit in enlisted(book, army.revision).values()]
        inventions = {**inventions_in(book, army.revision), **inventions}
        army = replace(army, catalogue=LEGIONS.with_inventions(army.catalogue, inventions))
    locked = frozenset(place for place, unit in enumerate(army.units) if unit.pk in wishes.locked)
    found = propose(Brief(army.design, army.catalogue, recruits, wishes.copies, locked, wishes.stock), army.roster)
    proposals = [_proposal(army, outcome, inventions) for outcome in found.outcomes]
    return Proposed(proposals, found.stopped_early, found.shortfall)


def _proposal(army: LoadedLegionsArmy, outcome: Outcome, inventions: Inventions) -> Proposal:
    labels = unit_labels(army.roster)
    return Proposal(
        key=key_of(_plan(army, outcome, inventions), army),
        name=outcome.name,
        changes=[_change(army, edit, labels[edit.place]) for edit in outcome.edits],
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


def _change(army: LoadedLegionsArmy, edit: Edit, label: Text) -> Line:
    card = army.roster.cards[edit.place]
    category = edit.becomes[0].category if edit.becomes else card.category
    return Line(category, label, edit.words, edit.points)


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
