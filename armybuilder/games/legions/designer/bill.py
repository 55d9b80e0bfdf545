"""The bill beside the designer: each charge on a stand, and what they come to."""

from typing import NamedTuple

from rules.engine.legions.pricing import Charge, carried_bill, stand_bill, stand_price
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stand import Stand
from rules.engine.messages import Text


class RulingLink(NamedTuple):
    key: str
    title: Text


class BillLine(NamedTuple):
    label: Text
    points: int
    bar: int  # its length, as a percentage of the dearest line's
    rulings: tuple[RulingLink, ...]

    @property
    def partial(self) -> str:
        return "games/legions/bill.html#line"


class Bill(NamedTuple):
    per_stand: int
    lines: list[BillLine]  # paid for each stand
    carried: list[BillLine]  # paid once for the unit
    wounds: int
    unsteady_at: int | None


def bill_for(stand: Stand) -> Bill:
    stand_charges = stand_bill(stand)
    carried_charges = carried_bill(stand)
    dearest = max(charge.points for charge in [*stand_charges, *carried_charges])
    return Bill(
        per_stand=stand_price(stand),
        lines=[_bill_line(charge, dearest) for charge in stand_charges],
        carried=[_bill_line(charge, dearest) for charge in carried_charges],
        wounds=stand.total_wounds,
        unsteady_at=stand.unsteady_at,
    )


def _bill_line(charge: Charge, dearest: int) -> BillLine:
    return BillLine(
        label=charge.label,
        points=charge.points,
        bar=round(100 * charge.points / max(dearest, 1)),
        rulings=tuple(RulingLink(key, RULINGS[key].title) for key in charge.rulings),
    )
