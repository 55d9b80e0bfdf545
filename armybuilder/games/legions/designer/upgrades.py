"""The row that comes first for a unit from a list. Each chip is a short cut to the designer's own controls."""

import json
from typing import NamedTuple

from armybuilder.games.chips import Chip
from armybuilder.games.legions.designer.chips import tip_for
from armybuilder.games.legions.designer.fields import size_of
from armybuilder.games.regions import Region
from rules.engine.legions.army_list import upgrade_price
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, TroopType
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.messages import Text
from rules.engine.roster import Card


class Control(NamedTuple):
    """A control of the designer's form, at one of its values."""

    name: str
    value: str


class UpgradeRow(NamedTuple):
    troop_type: str
    source: Text
    chips: list[Chip]
    hint: str
    departures: tuple[Text, ...]


def upgrade_regions(pricer: OptionPricer, card: Card) -> list[Region]:
    """None for a unit that was designed from scratch."""
    design = pricer.stand.design
    if not design.from_list:
        return []
    troop = design.from_list.troop_type
    menu = Menu(troop, pricer.stand.catalogue)
    chips = [_upgrade_chip(pricer, menu, upgrade) for upgrade in _upgrades_for(design, menu)]
    hint = _magic_hint(troop) if design.mage else ""
    if not hint and not chips:
        hint = "Its list offers no upgrades."
    row = UpgradeRow(troop_type=troop.name, source=card.source, chips=chips, hint=hint, departures=card.departures)
    return [Region("upgrades", "games/legions/regions/upgrades.html", row)]


def upgrade_tip(menu: Menu, upgrade: Upgrade) -> Text:
    entry = menu.entry(upgrade)
    return tip_for(entry) if entry else ""


def _upgrades_for(design: Design, menu: Menu) -> list[Upgrade]:
    """Its list's sizes and offers, less those that the unit has since been changed too much to take."""
    upgrades = []
    if design.kind == "multi":
        other_sizes = [stands for stands in menu.troop.allowed_stands if stands != menu.troop.stands]
        upgrades += [Upgrade("stands", amount=stands) for stands in other_sizes]
    for upgrade in menu.offers():
        needs_a_mage = upgrade.field in ("realms", "mage_level")
        if design.mage or not needs_a_mage:
            upgrades.append(upgrade)
    return upgrades


def _magic_hint(troop: TroopType) -> str:
    if troop.upgrades.mana and troop.upgrades.scrolls:
        return "Also any mana and scrolls, below."
    if troop.upgrades.mana:
        return "Also any mana, below."
    if troop.upgrades.scrolls:
        return "Also any scrolls, below."
    return ""


def _upgrade_chip(pricer: OptionPricer, menu: Menu, upgrade: Upgrade) -> Chip:
    design = pricer.stand.design
    is_taken = menu.has(design, upgrade)
    taken = design if is_taken else menu.take(design, upgrade)
    dropped = menu.drop(taken, upgrade)
    not_taken = dropped if is_taken else design
    on_ticking = _control_changes(not_taken, taken, menu.catalogue)
    on_unticking = _control_changes(taken, dropped, menu.catalogue)
    chip = Chip(
        name="upgrade",
        value=f"{upgrade.field}-{upgrade.key}-{upgrade.amount}",
        label=menu.long_label(upgrade),
        checked=is_taken,
        tip=upgrade_tip(menu, upgrade),
        sets=json.dumps([on_ticking, on_unticking]),
    )
    if is_taken:
        return chip
    change = pricer.price_change_to(taken)
    return chip._replace(price=upgrade_price(upgrade, change, design.stands), warning=change.warning)


def _control_changes(before: Design, after: Design, catalogue: Catalogue) -> list[tuple[str, str, bool]]:
    """What a player would set by hand: each control's name and value, and whether it is to be on."""
    on_before = _controls_on(before, catalogue)
    on_after = _controls_on(after, catalogue)
    turned_off = [(name, value, False) for name, value in sorted(on_before - on_after)]
    turned_on = [(name, value, True) for name, value in sorted(on_after - on_before)]
    return turned_off + turned_on


def _controls_on(design: Design, catalogue: Catalogue) -> set[Control]:
    """How the form stands for this design, as far as an upgrade can change it."""
    controls = {Control("size", size_of(design)), Control("mount", design.mount or "")}
    controls |= {Control("weapons", key) for key in design.weapons}
    controls |= {Control("traits", key) for key in design.traits}
    controls |= {Control("items", key) for key in design.items}
    controls |= {Control(key, str(design.stats.get(key, ""))) for key in STATS}

    worn = {Control(catalogue.armour[key].slot, key) for key in design.armour}
    # These two slots have a radio button for wearing nothing. A shield is just a checkbox.
    empty_slots = {"body", "barding"} - {control.name for control in worn}
    controls |= worn | {Control(slot, "") for slot in empty_slots}

    if design.mage:
        controls.add(Control("mage_level", str(design.mage.level)))
        controls |= {Control("realms", key) for key in design.mage.realms}
    return controls
