"""The part of the designer in which a list's author sets a troop type's sizes and upgrades."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.http import QueryDict

from armybuilder.designer.chips import Chip, ChipRow, on_offer
from armybuilder.designer.fields import checked, unit_fields
from armybuilder.designer.upgrades import upgrade_tip
from armybuilder.editing import Fields, number, ticked
from armybuilder.regions import Region
from rules.legions.army_list import upgrade_price
from rules.legions.catalogue import Catalogue
from rules.legions.design import HAND_WEAPON, MAX_STAT_STEPS, OFFERED, StatSteps, TroopType
from rules.legions.options import Scales
from rules.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.legions.upgrades import Menu, Upgrade


def offer_regions(scales: Scales) -> list[Region]:
    troop = scales.stand.design
    if not isinstance(troop, TroopType):
        return []
    menu = Menu(troop, scales.stand.catalogue)
    rows = {field: ChipRow(list(_entry_chips(scales, menu, field))) for field in OFFERED}
    rows["stats"] = ChipRow(list(_stat_chips(scales, menu)))
    rows["magic"] = ChipRow(list(_magic_chips(scales, menu)))
    other = [n for n in (4, 6) if n != troop.stands and troop.kind == "multi"]
    sizes = [Chip("sizes", str(n), f"{n} stands too", n in troop.sizes) for n in other]
    rows["sizes"] = ChipRow(sizes, f"It has {troop.stands} stands as standard." if other else "It is one stand.")
    return [Region(f"offer_{name}", "chip_row", row) for name, row in rows.items()]


def _chip(scales: Scales, menu: Menu, upgrade: Upgrade, chip: Chip) -> Chip:
    """An offered upgrade keeps its price in view, since that is what the list will print."""
    effect = scales.weigh_design(menu.take(menu.troop, upgrade))
    return chip._replace(
        label=menu.long_label(upgrade),
        price=upgrade_price(upgrade, effect, menu.troop.stands),
        warning=" ".join(effect.breaches.values()),
        tip=upgrade_tip(menu, upgrade),
    )


def _entry_chips(scales: Scales, menu: Menu, field: str) -> Iterator[Chip]:
    offered = getattr(menu.troop.upgrades, field)
    for key, entry in getattr(menu.catalogue, OFFERED[field]).items():
        listed = key in offered or (key != HAND_WEAPON and on_offer([getattr(entry, "trait", entry)], ()))
        if listed and menu.fits(upgrade := Upgrade(field, key)):
            yield _chip(scales, menu, upgrade, Chip(f"offer_{field}", key, "", key in offered, folded=True))


def _stat_chips(scales: Scales, menu: Menu) -> Iterator[Chip]:
    offered = menu.troop.upgrades.stats
    for key in StatSteps.model_fields:
        for steps in range(1, MAX_STAT_STEPS + 1):
            if (key in scales.stand.line or key in offered) and menu.fits(upgrade := Upgrade("stats", key, steps)):
                chip = Chip("offer_stats", f"{key}:{steps}", "", offered.get(key) == steps, folded=True)
                chip = _chip(scales, menu, upgrade, chip._replace(family=f"offer-{key}"))
                yield chip._replace(label=f"Up to {chip.label}") if steps > 1 else chip


def _magic_chips(scales: Scales, menu: Menu) -> Iterator[Chip]:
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


def _entries(field: str, troop: TroopType, posted: QueryDict) -> TroopType:
    return _offering(troop, **{field: ticked(getattr(troop.upgrades, field), posted, f"offer_{field}")})


def _stats(troop: TroopType, posted: QueryDict) -> TroopType:
    steps = (value.partition(":") for value in posted.getlist("offer_stats"))
    return _offering(troop, stats={key: number(amount) for key, _, amount in steps})


def _magic(troop: TroopType, posted: QueryDict) -> TroopType:
    values = posted.getlist("offer_magic")
    level = next((number(value) for value in values if value not in ("mana", "scrolls")), None)
    return _offering(troop, mage_level=level, mana="mana" in values, scrolls="scrolls" in values)


def _sizes(troop: TroopType, posted: QueryDict) -> TroopType:
    return troop.changed(sizes=[n for n in (4, 6) if n == troop.stands or str(n) in posted.getlist("sizes")])


def troop_type_fields(catalogue: Catalogue) -> Fields[Any]:
    offers: Fields[TroopType] = {
        **{f"offer_{field}": (f"the {field} on offer", partial(_entries, field)) for field in OFFERED},
        "offer_stats": ("the stats on offer", _stats),
        "offer_magic": ("the magic on offer", _magic),
        "sizes": ("the sizes", _sizes),
    }
    return {**unit_fields(catalogue), **checked(offers, catalogue)}
