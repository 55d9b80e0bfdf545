"""The bill beside the designer: each charge on a stand, and what they come to."""

from typing import NamedTuple

from rules.engine.legions.pricing import Charge, carried_bill, stand_bill, stand_price
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stand import Stand
from rules.engine.messages import Text
from rules.engine.roster import Card, Problem


class RulingLink(NamedTuple):
    key: str
    title: Text


class BillLine(NamedTuple):
    label: Text
    points: int
    bar: int  # its length, as a percentage of the dearest line's
    rulings: tuple[RulingLink, ...]


class Bill(NamedTuple):
    category: str
    stands: int
    per_stand: int
    points: int
    price_note: Text
    copies: int
    total: int
    lines: list[BillLine]  # paid for each stand
    carried: list[BillLine]  # paid once for the unit
    wounds: int
    unsteady_at: int | None
    problems: tuple[Problem, ...]
    advice: tuple[Problem, ...]


def bill_for(stand: Stand, card: Card) -> Bill:
    stand_charges = stand_bill(stand)
    carried_charges = carried_bill(stand)
    dearest = max(charge.points for charge in [*stand_charges, *carried_charges])
    return Bill(
        category=card.category,
        stands=card.pieces,
        per_stand=stand_price(stand),
        points=card.points,
        price_note=card.price_note,
        copies=card.copies,
        total=card.total,
        lines=[_bill_line(charge, dearest) for charge in stand_charges],
        carried=[_bill_line(charge, dearest) for charge in carried_charges],
        wounds=stand.total_wounds,
        unsteady_at=stand.unsteady_at,
        problems=card.problems,
        advice=card.advice,
    )


def _bill_line(charge: Charge, dearest: int) -> BillLine:
    return BillLine(
        label=charge.label,
        points=charge.points,
        bar=round(100 * charge.points / max(dearest, 1)),
        rulings=tuple(RulingLink(key, RULINGS[key].title) for key in charge.rulings),
    )
