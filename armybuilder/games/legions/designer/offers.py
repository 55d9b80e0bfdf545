"""The part of the designer in which a list's author sets a troop type's sizes and upgrades."""

from functools import partial

from armybuilder.core.numbers import read_number
from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.fields import Field, Fields, FormValues
from armybuilder.games.legions.designer.chips import MAGE_LEVELS
from armybuilder.games.legions.designer.fields import checked_against, unit_fields
from armybuilder.games.legions.designer.upgrades import upgrade_tip
from armybuilder.games.regions import Region
from rules.engine.legions.army_list import upgrade_price
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import HAND_WEAPON, MAX_STAT_STEPS, OFFERED, StatSteps, TroopType
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.messages import Message, joined

UNIT_SIZES = (4, 6)  # in stands

# What the form shows


def offer_regions(pricer: OptionPricer) -> list[Region]:
    """None for a unit of an army."""
    troop = pricer.stand.design
    if not isinstance(troop, TroopType):
        return []
    menu = Menu(troop, pricer.stand.catalogue)
    rows = {field: _entry_row(pricer, menu, field) for field in OFFERED}
    rows["stats"] = _stat_row(pricer, menu)
    rows["magic"] = _magic_row(troop)
    rows["sizes"] = _size_row(troop)
    return [Region(f"offer_{name}", "builder/regions/chip_row.html", row) for name, row in rows.items()]


def _offer_chip(pricer: OptionPricer, menu: Menu, upgrade: Upgrade, value: str, checked: bool) -> Chip:
    """An offered upgrade keeps its price in view, since that is what the list will print."""
    change = pricer.price_change_to(menu.take(menu.troop, upgrade))
    return Chip(
        name=f"offer_{upgrade.field}",
        value=value,
        label=menu.long_label(upgrade),
        checked=checked,
        price=upgrade_price(upgrade, change, menu.troop.stands),
        warning=change.warning,
        tip=upgrade_tip(menu, upgrade),
        folded=True,
    )


def _entry_row(pricer: OptionPricer, menu: Menu, field: str) -> ChipRow:
    offered = getattr(menu.troop.upgrades, field)
    chips = []
    for key in getattr(menu.catalogue, OFFERED[field]):
        upgrade = Upgrade(field, key)
        is_offered = key in offered
        if (is_offered or _can_be_offered(menu, upgrade)) and menu.fits(upgrade):
            chips.append(_offer_chip(pricer, menu, upgrade, value=key, checked=is_offered))
    return ChipRow(chips)


def _can_be_offered(menu: Menu, upgrade: Upgrade) -> bool:
    entry = menu.entry(upgrade)
    return entry is not None and not entry.retired and upgrade.key != HAND_WEAPON


def _stat_row(pricer: OptionPricer, menu: Menu) -> ChipRow:
    offered = menu.troop.upgrades.stats
    keys = [key for key in StatSteps.model_fields if key in pricer.stand.line or key in offered]
    chips = []
    for key in keys:
        for steps in range(1, MAX_STAT_STEPS + 1):
            upgrade = Upgrade("stats", key, steps)
            if not menu.fits(upgrade):
                continue
            chip = _offer_chip(pricer, menu, upgrade, value=f"{key}:{steps}", checked=offered.get(key) == steps)
            label = joined(" ", ["Up to", chip.label]) if steps > 1 else chip.label
            chips.append(chip._replace(label=label, family=f"offer-{key}"))
    return ChipRow(chips)


def _magic_row(troop: TroopType) -> ChipRow:
    if not troop.mage:
        return ChipRow([])
    offered = troop.upgrades
    levels = [
        Chip(
            name="offer_magic",
            value=str(level),
            label=f"Up to level {level}",
            checked=offered.mage_level == level,
            price="free",
            family="level",
        )
        for level in MAGE_LEVELS
        if level > troop.mage.level
    ]
    mana = Chip("offer_magic", "mana", "Any mana", checked=offered.mana, price=f"+{MANA_PRICE} each")
    scrolls = Chip("offer_magic", "scrolls", "Any scrolls", checked=offered.scrolls, price=f"+{SCROLL_PRICE} a level")
    return ChipRow([*levels, mana, scrolls])


def _size_row(troop: TroopType) -> ChipRow:
    if troop.kind != "multi":
        return ChipRow([], hint="It is one stand.")
    chips = [
        Chip("sizes", str(stands), f"{stands} stands too", checked=stands in troop.sizes)
        for stands in UNIT_SIZES
        if stands != troop.stands
    ]
    return ChipRow(chips, hint=f"It has {troop.stands} stands as standard.")


# How it changes a troop type


def troop_type_fields(catalogue: Catalogue) -> Fields[TroopType]:
    offers: Fields[TroopType] = {
        "offer_mounts": Field(Message("the mounts on offer"), partial(_read_entries, "mounts")),
        "offer_armour": Field(Message("the armour on offer"), partial(_read_entries, "armour")),
        "offer_weapons": Field(Message("the weapons on offer"), partial(_read_entries, "weapons")),
        "offer_traits": Field(Message("the traits on offer"), partial(_read_entries, "traits")),
        "offer_items": Field(Message("the items on offer"), partial(_read_entries, "items")),
        "offer_realms": Field(Message("the realms on offer"), partial(_read_entries, "realms")),
        "offer_stats": Field(Message("the stats on offer"), _read_stats),
        "offer_magic": Field(Message("the magic on offer"), _read_magic),
        "sizes": Field(Message("the sizes"), _read_sizes),
    }
    return {**unit_fields(catalogue), **checked_against(catalogue, offers)}


def _with_upgrades(troop: TroopType, **changes: object) -> TroopType:
    return troop.changed(upgrades={**dict(troop.upgrades), **changes})


def _read_entries(field: str, troop: TroopType, values: FormValues) -> TroopType:
    keys = values.ticked(f"offer_{field}", held=getattr(troop.upgrades, field))
    return _with_upgrades(troop, **{field: keys})


def _read_stats(troop: TroopType, values: FormValues) -> TroopType:
    """Each ticked value is STAT:STEPS."""
    stats = {}
    for value in values.texts("offer_stats"):
        key, _colon, steps = value.partition(":")
        stats[key] = read_number(steps)
    return _with_upgrades(troop, stats=stats)


def _read_magic(troop: TroopType, values: FormValues) -> TroopType:
    """Each ticked value is "mana", "scrolls" or a level."""
    ticked = values.texts("offer_magic")
    levels = [value for value in ticked if value not in ("mana", "scrolls")]
    return _with_upgrades(
        troop,
        mage_level=read_number(levels[0]) if levels else None,
        mana="mana" in ticked,
        scrolls="scrolls" in ticked,
    )


def _read_sizes(troop: TroopType, values: FormValues) -> TroopType:
    """Its standard size has no chip, and is always among them."""
    ticked = values.texts("sizes")
    sizes = [stands for stands in UNIT_SIZES if stands == troop.stands or str(stands) in ticked]
    return troop.changed(sizes=sizes)
