"""The one function that prices an army."""

from collections.abc import Sequence

from rules.legions.cards import unit_card
from rules.legions.catalogue import Catalogue
from rules.legions.design import ArmyDesign
from rules.legions.limits import SHARES, army_problems, meters
from rules.legions.stand import build_stand
from rules.roster import Card, Roster, Term

TITLE = "Legions of Battle"


def price_army(army: ArmyDesign, catalogue: Catalogue) -> Roster:
    cards = tuple(unit_card(build_stand(design, catalogue, army.lift_caps)) for design in army.units)
    spent = dict.fromkeys(SHARES, 0)
    for card in cards:
        spent[card.category] += card.total
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=army.points_limit,
        cards=cards,
        meters=meters(spent, army.points_limit),
        problems=army_problems(spent, army.points_limit),
        advice=(),
        house_rules=_house_rules(cards, army.lift_caps),
    )


def _house_rules(cards: Sequence[Card], lift_caps: bool) -> tuple[Term, ...]:
    names: dict[str, set[str]] = {}
    for card in cards:
        for rule in card.house_rules:
            names.setdefault(rule.label, set()).add(rule.text)
    lifted = [Term("Lifted caps", "Stats and bonuses can pass the book's caps (p. 50)")] if lift_caps else []
    return (*lifted, *(Term(label, ", ".join(sorted(names[label]))) for label in sorted(names)))
