"""The section in which a book's author sets a troop type's sizes and upgrades."""

from functools import partial

from armybuilder.games.controls import Group, Note, Option, Section
from armybuilder.games.fields import Entered, Field, Fields, toggled
from armybuilder.games.legions.designer.fields import MAGE_LEVELS
from armybuilder.games.legions.designer.pricing import Designer, note_for
from armybuilder.games.legions.designer.upgrades import upgrade_rule
from rules.engine.legions.army_list import price_of_upgrade
from rules.engine.legions.design import HAND_WEAPON, MAX_STAT_STEPS, OFFERED, StatSteps, TroopType
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import Menu, Upgrade, in_stands
from rules.engine.messages import Message, Text, all_of, plural
from rules.engine.numbers import read_number

UNIT_SIZES = (4, 6)  # in stands
TITLES = {
    "sizes": Message("Sizes on offer"),
    "stats": Message("Stats on offer"),
    "mounts": Message("Mounts on offer"),
    "armour": Message("Armour on offer"),
    "weapons": Message("Weapons on offer"),
    "traits": Message("Traits on offer"),
    "items": Message("Items on offer"),
    "realms": Message("Realms on offer"),
    "magic": Message("Magic on offer"),
}
ONLY_FOR_A_MAGE = Message("Only for a mage.")

# What the form shows


def offers_section(designer: Designer, troop: TroopType) -> Section:
    menu = Menu(troop, designer.catalogue)
    hint = Message("Tick what a player may add. Muster prices each for this stand, less whatever it replaces.")
    groups = [
        Group([_size(troop, stands) for stands in UNIT_SIZES], TITLES["sizes"], hint),
        Group(_stats(designer, menu), TITLES["stats"]),
        *(Group(_entries(designer, menu, field), TITLES[field]) for field in OFFERED),
        Group(_magic(troop), TITLES["magic"]),
    ]
    count = len(menu.offers())
    summary = plural("%(count)s upgrade", "%(count)s upgrades", count) if count else ""
    return Section("offers", Message("Offers"), groups, summary)


def _barred(option: Option, reason: Text) -> Option:
    """One that is on offer already can still be taken off."""
    return option._replace(is_locked=not option.chosen, note=Note(reason))


def _size(troop: TroopType, stands: int) -> Option:
    option = Option("sizes", str(stands), in_stands(stands), chosen=stands in troop.allowed_stands)
    if troop.kind != "multi":
        return option._replace(is_locked=True, note=Note(Message("It is one stand.")))
    if stands == troop.stands:
        return option._replace(is_locked=True, note=Note(Message("That is its standard size.")))
    return option


def _priced(designer: Designer, menu: Menu, option: Option, upgrade: Upgrade) -> Option:
    """An offered upgrade keeps its price in view, since that is what the book will print."""
    change = price_of_upgrade(upgrade, menu, designer.pricer)
    note = note_for(change, chosen=False)
    replaced = menu.replaced_by(upgrade)
    if replaced and not note.text:
        note = Note(Message("In place of %(gear)s.", gear=all_of(replaced)))
    return option._replace(price=designer.price_text(change), note=note)


def _entries(designer: Designer, menu: Menu, field: str) -> list[Option]:
    offered = getattr(menu.troop.upgrades, field)
    options = []
    for key in getattr(menu.catalogue, OFFERED[field]):
        upgrade = Upgrade(field, key)
        entry = menu.entry(upgrade)
        is_retired = entry is not None and entry.retired
        if key not in offered and (is_retired or key == HAND_WEAPON):
            continue
        rule = upgrade_rule(menu, upgrade)
        option = Option(f"upgrades.{field}", key, menu.label(upgrade), key in offered, rule, is_retired=is_retired)
        if menu.fits(upgrade):
            options.append(_priced(designer, menu, option, upgrade))
        elif menu.has(menu.troop, upgrade):
            options.append(_barred(option, Message("It has this already.")))
        else:
            options.append(_barred(option, ONLY_FOR_A_MAGE))
    return options


def _stats(designer: Designer, menu: Menu) -> list[Option]:
    offered = menu.troop.upgrades.stats
    all_steps = range(1, MAX_STAT_STEPS + 1)
    options = []
    for stat in StatSteps.model_fields:
        for steps in all_steps:
            label = plural(
                "%(stat)s, %(count)s better", "%(stat)s, up to %(count)s better", steps, stat=STATS[stat].label
            )
            rivals = tuple(f"{stat}:{other}" for other in all_steps if other != steps)
            option = Option("upgrades.stats", f"{stat}:{steps}", label, offered.get(stat) == steps, rivals=rivals)
            upgrade = Upgrade("stats", stat, steps)
            if stat not in designer.stand.line and not menu.needed_for(upgrade):
                options.append(_barred(option, Message("Needs a missile weapon.")))
            elif not menu.fits(upgrade):
                options.append(_barred(option, Message("It can go no further.")))
            else:
                options.append(_priced(designer, menu, option, upgrade))
    return options


def _magic(troop: TroopType) -> list[Option]:
    offered = troop.upgrades
    higher_levels = MAGE_LEVELS[1:]
    options = []
    for level in higher_levels:
        option = Option(
            field="upgrades.mage_level",
            key=str(level),
            label=Message("Up to level %(level)s", level=level),
            chosen=offered.mage_level == level,
            price=Message("free"),
            rivals=tuple(str(other) for other in higher_levels if other != level),
        )
        has_it = troop.mage and troop.mage.level >= level
        options.append(_barred(option, Message("It has this already.")) if has_it else option)
    each_mana = Message("+%(points)s each", points=MANA_PRICE)
    each_level = Message("+%(points)s a level", points=SCROLL_PRICE)
    options.append(Option("upgrades.mana", "", Message("Any mana"), offered.mana, price=each_mana))
    options.append(Option("upgrades.scrolls", "", Message("Any scrolls"), offered.scrolls, price=each_level))
    return options if troop.mage else [_barred(option, ONLY_FOR_A_MAGE) for option in options]


# How it changes a troop type


def offer_fields() -> Fields[TroopType]:
    return {
        "sizes": Field(TITLES["sizes"], _set_size),
        **{f"upgrades.{field}": Field(TITLES[field], partial(_set_entry, field)) for field in OFFERED},
        "upgrades.stats": Field(TITLES["stats"], _set_stat),
        "upgrades.mage_level": Field(TITLES["magic"], _set_mage_level),
        "upgrades.mana": Field(TITLES["magic"], partial(_set_flag, "mana")),
        "upgrades.scrolls": Field(TITLES["magic"], partial(_set_flag, "scrolls")),
    }


def _with_upgrades(troop: TroopType, **changes: object) -> TroopType:
    return troop.changed(upgrades=troop.upgrades.changed(**changes))


def _set_size(troop: TroopType, entered: Entered) -> TroopType:
    """Its standard size is always among them."""
    ticked = toggled([str(stands) for stands in troop.sizes], entered)
    return troop.changed(sizes=[stands for stands in UNIT_SIZES if stands == troop.stands or str(stands) in ticked])


def _set_entry(field: str, troop: TroopType, entered: Entered) -> TroopType:
    return _with_upgrades(troop, **{field: toggled(getattr(troop.upgrades, field), entered)})


def _set_stat(troop: TroopType, entered: Entered) -> TroopType:
    """Its key is STAT:STEPS."""
    stat, _colon, digits = entered.key.partition(":")
    steps = read_number(digits)
    stats: dict[str, object] = {**troop.upgrades.stats}
    if entered.on:
        stats[stat] = steps
    elif stat in stats and stats[stat] == steps:
        del stats[stat]
    return _with_upgrades(troop, stats=stats)


def _set_mage_level(troop: TroopType, entered: Entered) -> TroopType:
    level = read_number(entered.key)
    if entered.on:
        return _with_upgrades(troop, mage_level=level)
    return _with_upgrades(troop, mage_level=None) if troop.upgrades.mage_level == level else troop


def _set_flag(field: str, troop: TroopType, entered: Entered) -> TroopType:
    return _with_upgrades(troop, **{field: entered.on})
