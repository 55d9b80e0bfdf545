"""The tables that say how a price is made up. No catalogue changes them."""

from armybuilder.games.legions.reference.citing import page, two_pages
from armybuilder.games.tables import Row, Table
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.limits import SHARES, Share
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, in_context

STAT_VALUES = range(1, 13)


def cost_tables(catalogue: Catalogue) -> list[Table]:
    return [_stat_costs(), _sums(), _shares()]


def _stat_costs() -> Table:
    rows = [
        Row(
            anchor=key,
            name=stat.label,
            cells=tuple(stat.cost(value) if stat.lowest <= value <= stat.cap else "" for value in STAT_VALUES),
            text=stat.formula,
            source=two_pages(50, 51),
        )
        for key, stat in STATS.items()
    ]
    return Table(
        title=Message("What each stat costs"),
        columns=tuple(str(value) for value in STAT_VALUES),
        rows=rows,
        note=Message("Each row ends at the stat's cap. Missile skill is the die score needed, so 1 means 1+."),
    )


def _sums() -> Table:
    stand = Row(
        anchor="stand",
        name=in_context("beside A unit", "A stand"),
        cells=(),
        text=Message(
            "Its final stat line, each weapon, each trait, %(price)s for each point of mana, and your own extras. "
            "Mounts and armour cost what they add to the line.",
            price=MANA_PRICE,
        ),
        source=two_pages(50, 51),
    )
    unit = Row(
        anchor="unit",
        name=Message("A unit"),
        cells=(),
        text=Message(
            "The stand's price times its stands, each magic item once, and %(price)s a level for each scroll.",
            price=SCROLL_PRICE,
        ),
        source=two_pages(50, 54),
        ruling="item-prices",
    )
    return Table(Message("Adding it up"), columns=(), rows=[stand, unit])


def _shares() -> Table:
    rows = [Row(anchor=key, name=share.label, cells=(_bound(share),), source=page(52)) for key, share in SHARES.items()]
    return Table(
        title=Message("An army's categories"),
        columns=(in_context("of the points", "Share"),),
        rows=rows,
        note=Message("Of the points limit, or of the points spent if there is none."),
    )


def _bound(share: Share) -> Message:
    if share.is_minimum:
        return Message("at least %(percent)s%%", percent=share.percent)
    return Message("at most %(percent)s%%", percent=share.percent)
