"""The section that comes first for a unit from a book. An upgrade is one command, whatever it replaces."""

from collections import defaultdict
from functools import partial

from armybuilder.core.errors import Refused
from armybuilder.games.controls import Group, Note, Option, Section
from armybuilder.games.fields import NOT_ON_OFFER, Entered, Field, offered
from armybuilder.games.legions.designer.pricing import Designer
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, TroopType
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.messages import Message, Text, joined


def upgrade_field(catalogue: Catalogue) -> Field[Design]:
    return Field(Message("Upgrades"), partial(_set_upgrade, catalogue))


def _set_upgrade(catalogue: Catalogue, design: Design, entered: Entered) -> Design:
    if not design.from_list:
        raise Refused(NOT_ON_OFFER)
    menu = Menu(design.from_list.troop_type, catalogue)
    upgrade = offered(entered.key, upgrades_of(menu))
    if entered.on == menu.has(design, upgrade):
        return design
    obstacle = _obstacle(design, upgrade)
    if obstacle:
        raise Refused(obstacle)
    return _flipped(menu, design, upgrade).changed()


def _flipped(menu: Menu, design: Design, upgrade: Upgrade) -> Design:
    return menu.drop(design, upgrade) if menu.has(design, upgrade) else menu.take(design, upgrade)


def upgrades_of(menu: Menu) -> dict[str, Upgrade]:
    """Its book's other sizes and its offers, by the keys of their checkboxes."""
    sizes = [Upgrade("stands", amount=stands) for stands in menu.troop.allowed_stands if stands != menu.troop.stands]
    return {f"{upgrade.field}-{upgrade.key}-{upgrade.amount}": upgrade for upgrade in [*sizes, *menu.offers()]}


def _obstacle(design: Design, upgrade: Upgrade) -> Text:
    """Why a unit that has since been changed cannot take it, or "" if it can."""
    if upgrade.field in ("realms", "mage_level") and not design.mage:
        return Message("Only for a mage.")
    if upgrade.field == "stands" and design.kind != "multi":
        return Message("Only for troops of 4 or 6 stands.")
    return ""


def upgrades_section(designer: Designer, troop: TroopType) -> Section:
    card = designer.card
    menu = Menu(troop, designer.catalogue)
    upgrades = upgrades_of(menu)
    rivals = _rivals(menu, upgrades)
    options = [_upgrade(designer, menu, key, upgrade)._replace(rivals=rivals[key]) for key, upgrade in upgrades.items()]

    source = Message("For %(troop_type)s, from %(list)s.", troop_type=troop.name, list=card.source)
    hint = joined(" ", [source, _magic_hint(troop) or ("" if options else Message("It offers no upgrades."))])
    departed = Message("The roster will say that it departs from its book.") if card.departures else ""
    return Section(
        "upgrades",
        Message("Upgrades"),
        [Group(options, hint=hint)],
        summary=joined(", ", (option.label for option in options if option.chosen)),
        remark=joined(" ", [departed, *card.departures]),
    )


def _rivals(menu: Menu, upgrades: dict[str, Upgrade]) -> dict[str, tuple[str, ...]]:
    """For each upgrade, the others that want one of its places."""
    wanting = defaultdict(set)
    for key, upgrade in upgrades.items():
        for place in menu.places(upgrade):
            wanting[place].add(key)
    rivals = {}
    for key, upgrade in upgrades.items():
        others = {other for place in menu.places(upgrade) for other in wanting[place] if other != key}
        rivals[key] = tuple(sorted(others))
    return rivals


def _upgrade(designer: Designer, menu: Menu, key: str, upgrade: Upgrade) -> Option:
    design, entry = designer.design, menu.entry(upgrade)
    option = Option(
        field="upgrade",
        key=key,
        label=menu.long_label(upgrade),
        chosen=menu.has(design, upgrade),
        rule=upgrade_rule(menu, upgrade),
        is_retired=entry is not None and entry.retired,
    )
    obstacle = _obstacle(design, upgrade)
    if obstacle:
        return option._replace(is_locked=True, note=Note(obstacle))
    return designer.with_price(option, designer.pricer.price_change_to(_flipped(menu, design, upgrade)))


def upgrade_rule(menu: Menu, upgrade: Upgrade) -> Text:
    if upgrade.field == "stats":
        return Message("Betters its %(stat)s.", stat=STATS[upgrade.key].label)
    if upgrade.field == "realms":
        return joined(", ", (spell.name for spell in menu.catalogue.spells_of(upgrade.key)))
    entry = menu.entry(upgrade)
    return entry.reminder if entry else ""


def _magic_hint(troop: TroopType) -> Text:
    if not troop.mage:
        return ""
    if troop.upgrades.mana and troop.upgrades.scrolls:
        return Message("It can also have any mana and scrolls, under Magic.")
    if troop.upgrades.mana:
        return Message("It can also have any mana, under Magic.")
    if troop.upgrades.scrolls:
        return Message("It can also have any scrolls, under Magic.")
    return ""
