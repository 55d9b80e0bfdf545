"""The row that comes first for a unit from a list. Each chip is a short cut to the designer's own controls."""

import json
from typing import NamedTuple

from armybuilder.games.chips import Chip
from armybuilder.games.legions.designer.chips import explained
from armybuilder.games.legions.designer.fields import size_of
from armybuilder.games.regions import Region
from rules.engine.legions.army_list import upgrade_price
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design
from rules.engine.legions.entries import ARMOUR_SLOTS
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.messages import Text
from rules.engine.roster import Card
from rules.engine.text import listed

Controls = set[tuple[str, str]]  # the name and value of each that is on


class UpgradesView(NamedTuple):
    troop_type: str
    source: Text
    chips: list[Chip]
    hint: str
    departures: tuple[Text, ...]


def upgrade_regions(pricer: OptionPricer, card: Card) -> list[Region]:
    design = pricer.stand.design
    if not design.from_list:
        return []
    troop = design.from_list.troop_type
    menu = Menu(troop, pricer.stand.catalogue)
    sizes = [Upgrade("stands", "", n) for n in troop.allowed_stands if n != troop.stands and design.kind == "multi"]
    offers = [upgrade for upgrade in menu.offers() if design.mage or upgrade.field not in ("realms", "mage_level")]
    now = _controls(design, menu.catalogue)
    chips = [_chip(pricer, menu, upgrade, now) for upgrade in (*sizes, *offers)]
    also = [name for name in ("mana", "scrolls") if getattr(troop.upgrades, name) and design.mage]
    hint = f"Also any {listed(also)}, below." if also else "" if chips else "Its list offers no upgrades."
    return [
        Region(
            "upgrades",
            "games/legions/regions/upgrades.html",
            UpgradesView(troop.name, card.source, chips, hint, card.departures),
        )
    ]


def upgrade_tip(menu: Menu, upgrade: Upgrade) -> str:
    return explained(entry) if (entry := menu.entry(upgrade)) else ""


def _chip(pricer: OptionPricer, menu: Menu, upgrade: Upgrade, now: Controls) -> Chip:
    design = pricer.stand.design
    has = menu.has(design, upgrade)
    taken = design if has else menu.take(design, upgrade)
    dropped = menu.drop(taken, upgrade)
    on, off = _controls(taken, menu.catalogue), _controls(dropped, menu.catalogue)
    sets = [_steps(off if has else now, on), _steps(on, off)]
    value = "-".join(map(str, upgrade))
    chip = Chip("upgrade", value, menu.long_label(upgrade), has, tip=upgrade_tip(menu, upgrade), sets=json.dumps(sets))
    if has:
        return chip
    effect = pricer.price_change_to(taken)
    return chip._replace(price=upgrade_price(upgrade, effect, design.stands), warning=effect.warning)


def _steps(old: Controls, new: Controls) -> list[tuple[str, str, bool]]:
    """Each control's name and value, and whether it is to be on."""
    return [(*control, False) for control in sorted(old - new)] + [(*control, True) for control in sorted(new - old)]


def _controls(design: Design, catalogue: Catalogue) -> Controls:
    controls = {("size", size_of(design)), ("mount", design.mount or "")}
    controls |= {(field, key) for field in ("weapons", "traits", "items") for key in getattr(design, field)}
    controls |= {(key, str(design.stats.get(key, ""))) for key in STATS}
    worn = {(catalogue.armour[key].slot, key) for key in design.armour}
    controls |= worn | {(slot, "") for slot in ARMOUR_SLOTS.keys() - dict(worn).keys() - {"shield"}}
    if design.mage:
        controls |= {("mage_level", str(design.mage.level)), *(("realms", key) for key in design.mage.realms)}
    return controls
