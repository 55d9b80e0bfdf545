"""What Finish my army shows: each plan, and the army as it would be."""

from hashlib import sha256
from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy
from armybuilder.books.shelf import enlisted
from armybuilder.builder.services.units import Plan
from rules.engine.documents import UnitDesign
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ListDesign
from rules.engine.legions.finishing import PROPOSALS, finish
from rules.engine.legions.limits import SHARES
from rules.engine.legions.mending import mend
from rules.engine.messages import Text
from rules.engine.roster import Card, Roster
from rules.engine.text import listed


class Line(NamedTuple):
    category: str
    name: Text
    words: str
    points: int


class Proposal(NamedTuple):
    key: str  # the page posts this, and the plan is worked out again rather than trusted
    plan: Plan
    lines: list[Line]
    after: Roster

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


def additions(
    army: LoadedArmy[ArmyDesign, Catalogue], army_list: LoadedArmy[ListDesign, Catalogue], copies: int
) -> list[Proposal]:
    proposals = []
    for units in finish(army.design, army.roster, enlisted(army_list), army.catalogue, copies):
        cards = [_card(army, unit) for unit in units]
        lines = [Line(card.category, card.title, _describe(card), card.total) for card in cards]
        proposals.append(_proposal(army, Plan("finishing the army", added=units), lines))
    return proposals


def mends(army: LoadedArmy[ArmyDesign, Catalogue]) -> list[Proposal]:
    proposals = _back_in_their_categories(army)
    for cuts in mend(army.design, army.roster, army.catalogue):
        changed, lines = {}, []
        for cut in cuts:
            unit, card = army.design.units[cut.place], army.roster.cards[cut.place]
            changed[army.units[cut.place].pk] = unit.changed(**cut.changes) if cut.changes else None
            lines.append(Line(card.category, card.title, listed(cut.words), -cut.points))
        proposals.append(_proposal(army, Plan("mending the army", changed=changed), lines))
    return proposals[:PROPOSALS]


def _back_in_their_categories(army: LoadedArmy[ArmyDesign, Catalogue]) -> list[Proposal]:
    """Costs nothing, if it is enough."""
    changed, lines = {}, []
    for unit, design, card in zip(army.units, army.design.units, army.roster.cards, strict=True):
        if design.from_list and (category := design.from_list.troop_type.category) != design.category:
            changed[unit.pk] = design.changed(category=category)
            lines.append(Line(category, card.title, f"back to {SHARES[category].label}, as in its list", 0))
    proposal = _proposal(army, Plan("mending the army", changed=changed), lines)
    return [proposal] if changed and not proposal.after.problems else []


def _card(army: LoadedArmy[ArmyDesign, Catalogue], unit: UnitDesign) -> Card:
    return army.game.card(unit, army.design, army.catalogue)


def _describe(card: Card) -> str:
    line = " · ".join(
        f"{str(stat.label).split()[0]} {stat.text}".replace(" ", "\u00a0")
        for stat in card.stats
        if not str(stat.text).startswith("-")
    )
    return f"{f'{card.pieces} stands. ' * (card.pieces > 1)}{card.summary}\n{line}"


def _proposal(army: LoadedArmy[ArmyDesign, Catalogue], plan: Plan, lines: list[Line]) -> Proposal:
    cards = [
        _card(army, design) if (design := plan.changed.get(unit.pk)) else card
        for unit, card in zip(army.units, army.roster.cards, strict=True)
        if plan.changed.get(unit.pk, card)
    ]
    after = army.game.roster(army.design, (*cards, *(_card(army, unit) for unit in plan.added)), army.catalogue)
    return Proposal(sha256(repr((army.army.updated, plan)).encode()).hexdigest()[:16], plan, lines, after)
