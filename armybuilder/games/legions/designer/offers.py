"""The part of the designer in which a list's author sets a troop type's sizes and upgrades."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from armybuilder.core.numbers import read_number
from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
)
from armybuilder.games.legions.designer.chips import on_offer
from armybuilder.games.legions.designer.fields import checked, unit_fields
from armybuilder.games.legions.designer.upgrades import upgrade_tip
from armybuilder.games.regions import Region
from rules.engine.legions.army_list import upgrade_price
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import HAND_WEAPON, MAX_STAT_STEPS, OFFERED, StatSteps, TroopType
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.upgrades import Menu, Upgrade


def offer_regions(pricer: OptionPricer) -> list[Region]:
    troop = pricer.stand.design
    if not isinstance(troop, TroopType):
        return []
    menu = Menu(troop, pricer.stand.catalogue)
    rows = {field: ChipRow(list(_entry_chips(pricer, menu, field))) for field in OFFERED}
    rows["stats"] = ChipRow(list(_stat_chips(pricer, menu)))
    rows["magic"] = ChipRow(list(_magic_chips(pricer, menu)))
    other = [n for n in (4, 6) if n != troop.stands and troop.kind == "multi"]
    sizes = [Chip("sizes", str(n), f"{n} stands too", n in troop.sizes) for n in other]
    rows["sizes"] = ChipRow(sizes, f"It has {troop.stands} stands as standard." if other else "It is one stand.")
    return [Region(f"offer_{name}", "builder/regions/chip_row.html", row) for name, row in rows.items()]


def _chip(pricer: OptionPricer, menu: Menu, upgrade: Upgrade, chip: Chip) -> Chip:
    """An offered upgrade keeps its price in view, since that is what the list will print."""
    effect = pricer.price_change_to(menu.take(menu.troop, upgrade))
    return chip._replace(
        label=menu.long_label(upgrade),
        price=upgrade_price(upgrade, effect, menu.troop.stands),
        warning=effect.warning,
        tip=upgrade_tip(menu, upgrade),
    )


def _entry_chips(pricer: OptionPricer, menu: Menu, field: str) -> Iterator[Chip]:
    offered = getattr(menu.troop.upgrades, field)
    for key, entry in getattr(menu.catalogue, OFFERED[field]).items():
        listed = key in offered or (key != HAND_WEAPON and on_offer([getattr(entry, "trait", entry)], ()))
        if listed and menu.fits(upgrade := Upgrade(field, key)):
            yield _chip(pricer, menu, upgrade, Chip(f"offer_{field}", key, "", key in offered, folded=True))


def _stat_chips(pricer: OptionPricer, menu: Menu) -> Iterator[Chip]:
    offered = menu.troop.upgrades.stats
    for key in StatSteps.model_fields:
        for steps in range(1, MAX_STAT_STEPS + 1):
            if (key in pricer.stand.line or key in offered) and menu.fits(upgrade := Upgrade("stats", key, steps)):
                chip = Chip("offer_stats", f"{key}:{steps}", "", offered.get(key) == steps, folded=True)
                chip = _chip(pricer, menu, upgrade, chip._replace(family=f"offer-{key}"))
                yield chip._replace(label=f"Up to {chip.label}") if steps > 1 else chip


def _magic_chips(pricer: OptionPricer, menu: Menu) -> Iterator[Chip]:
    mage, offered = menu.troop.mage, menu.troop.upgrades
    if not mage:
        return
    for level in range(mage.level + 1, 6):
        yield Chip(
            "offer_magic", str(level), f"Up to level {level}", offered.mage_level == level, "free", family="level"
        )
    yield Chip("offer_magic", "mana", "Any mana", offered.mana, f"+{MANA_PRICE} each")
    yield Chip("offer_magic", "scrolls", "Any scrolls", offered.scrolls, f"+{SCROLL_PRICE} a level")


def _offering(troop: TroopType, **changes: Any) -> TroopType:
    return troop.changed(upgrades={**dict(troop.upgrades), **changes})


def _entries(field: str, troop: TroopType, values: FormValues) -> TroopType:
    return _offering(troop, **{field: values.ticked(f"offer_{field}", getattr(troop.upgrades, field))})


def _stats(troop: TroopType, values: FormValues) -> TroopType:
    steps = (value.partition(":") for value in values.texts("offer_stats"))
    return _offering(troop, stats={key: read_number(amount) for key, _, amount in steps})


def _magic(troop: TroopType, values: FormValues) -> TroopType:
    ticked = values.texts("offer_magic")
    level = next((read_number(value) for value in ticked if value not in ("mana", "scrolls")), None)
    return _offering(troop, mage_level=level, mana="mana" in ticked, scrolls="scrolls" in ticked)


def _sizes(troop: TroopType, values: FormValues) -> TroopType:
    return troop.changed(sizes=[n for n in (4, 6) if n == troop.stands or str(n) in values.texts("sizes")])


def troop_type_fields(catalogue: Catalogue) -> Fields[TroopType]:
    offers: Fields[TroopType] = {
        **{f"offer_{field}": Field(f"the {field} on offer", partial(_entries, field)) for field in OFFERED},
        "offer_stats": Field("the stats on offer", _stats),
        "offer_magic": Field("the magic on offer", _magic),
        "sizes": Field("the sizes", _sizes),
    }
    return {**unit_fields(catalogue), **checked(offers, catalogue)}
