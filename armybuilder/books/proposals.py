"""What Finish my army and Mend my army show: each plan, and the army as it would be. The engine makes the plans."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy
from armybuilder.books.troop_types import enlisted
from armybuilder.builder.services.units import Plan
from armybuilder.editions.shelf import Book, as_the_army_has_it
from armybuilder.editions.updates import inventions_in
from armybuilder.games.legions.game import LEGIONS
from rules.engine.books import Inventions, used_by
from rules.engine.documents import UnitDesign
from rules.engine.legions.army import stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.finishing import finish
from rules.engine.legions.mending import Mend, mend
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, joined, plural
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
    key: str  # the page posts this, and the plan is worked out again rather than trusted
    plan: Plan
    lines: list[Line]
    after: Roster

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def lacks_common(self) -> bool:
        return any(problem.code == "common-min" for problem in self.after.problems)

    @property
    def other_problems(self) -> list[Text]:
        """The army's own that it would still have, such as too many of a troop type."""
        return [problem.message for problem in self.after.problems if problem.code != "common-min"]

    @property
    def units_with_problems(self) -> list[Text]:
        return [card.name for card in self.after.cards if card.problems]


def additions(army: LoadedLegionsArmy, book: Book, copies: int) -> list[Proposal]:
    """They are priced by the army's own copy of an invention, where it has one."""
    book = as_the_army_has_it(book, army.design)
    on_offer = [Design.model_validate(unit) for unit in enlisted(book, army.revision).values()]
    inventions = {**inventions_in(book, army.revision), **army.design.inventions}
    army = replace(army, catalogue=LEGIONS.with_inventions(army.catalogue, inventions))
    proposed = finish(army.design, army.roster, on_offer, army.catalogue, copies)
    return [_adding(army, units, used_by(units, inventions)) for units in proposed]


def mends(army: LoadedLegionsArmy) -> list[Proposal]:
    return [_mending(army, cuts) for cuts in mend(army.design, army.roster, army.catalogue)]


def _adding(army: LoadedLegionsArmy, units: list[Design], inventions: Inventions) -> Proposal:
    lines = []
    for unit in units:
        card = _card(army, unit)
        lines.append(Line(card.category, card.title, _describe(army, unit, card), card.total))
    return _proposal(army, Plan(Message("finishing the army"), added=units, inventions=inventions), lines)


def _mending(army: LoadedLegionsArmy, cuts: Mend) -> Proposal:
    changed = {}
    lines = []
    for cut in cuts:
        before = army.design.units[cut.place]
        after = cut.applied_to(before)
        changed[army.units[cut.place].pk] = after
        category = after.category if after else before.category
        lines.append(Line(category, army.roster.cards[cut.place].title, cut.words, -cut.points))
    return _proposal(army, Plan(Message("mending the army"), changed=changed), lines)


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


def _proposal(army: LoadedLegionsArmy, plan: Plan, lines: list[Line]) -> Proposal:
    key = sha256(repr((army.army.updated, plan)).encode()).hexdigest()[:16]
    return Proposal(key, plan, lines, after=_roster_after(army, plan))


def _roster_after(army: LoadedLegionsArmy, plan: Plan) -> Roster:
    cards: list[tuple[UnitDesign, Card]] = []
    for unit, design, card in zip(army.units, army.design.units, army.roster.cards, strict=True):
        if unit.pk not in plan.changed:
            cards.append((design, card))
        elif changed := plan.changed[unit.pk]:
            cards.append((changed, _card(army, changed)))
    cards += [(design, _card(army, design)) for design in plan.added]
    after = army.design.model_copy(update={"units": tuple(design for design, _its_card in cards)})
    return army.game.roster(after, tuple(card for _design, card in cards), army.catalogue)


def _card(army: LoadedLegionsArmy, unit: UnitDesign) -> Card:
    return army.game.card(unit, army.design, army.catalogue)
