"""The single changes that the planner can make to a unit."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rules.engine.legions.design import HAND_WEAPON, Design, TroopType
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import scroll_name
from rules.engine.legions.stand import Stand
from rules.engine.legions.upgrades import Menu, Upgrade, gear_of
from rules.engine.messages import Message, Text, all_of, plural

# The traits that say what a unit is, and not how well it fights.
NATURES = frozenset({"aquatic", "crew", "ethereal", "flying", "many-arms", "swarm", "undead", "war-machine"})
MANA_STEP = 4  # in which mana is added
MOST_MANA_CUT = 24


class Change(NamedTuple):
    words: Text
    made_to: Callable[[Design], Design]
    subjects: frozenset[str] = frozenset()  # two changes that share one cannot be made together
    is_house_rule: bool = False  # as the price of a magic item is
    is_correction: bool = False  # it ends a breach, or a departure from its book


def setting(words: Text, **fields: object) -> Change:
    """The values are trusted to be valid."""
    return Change(words, lambda design: design.model_copy(update=fields), frozenset(fields))


def give_up(name: Text) -> Message:
    return Message("drop %(name)s", name=name)


def menu_of(stand: Stand) -> Menu:
    """A unit from no book is offered nothing."""
    design = stand.design
    troop = design.from_list.troop_type if design.from_list else TroopType(race=design.race)
    return Menu(troop, stand.catalogue)


def is_still_itself(before: Stand, after: Stand) -> bool:
    """Skeletons are still Undead, a crew still has its cannon, and a mage is still a mage."""
    natures = NATURES & before.traits.keys()
    is_still_a_mage = after.design.mage is not None or before.design.mage is None
    return natures <= after.traits.keys() and is_still_a_mage


def resizings(stand: Stand) -> Iterator[Change]:
    design = stand.design
    if design.kind != "multi":
        return
    for stands in menu_of(stand).troop.allowed_stands:
        if stands not in (1, design.stands):
            yield setting(Message("%(new)s stands, not %(old)s", new=stands, old=design.stands), stands=stands)


def upgrades(stand: Stand) -> Iterator[Change]:
    """What its book offers. A realm costs nothing, so that is left to the player's taste."""
    menu = menu_of(stand)
    for upgrade in menu.offers():
        if upgrade.field == "realms" or menu.has(stand.design, upgrade):
            continue
        words = Message("add %(upgrade)s", upgrade=menu.label(upgrade))
        if replaced := menu.replaced_by(upgrade):
            words = Message("take %(upgrade)s for %(replaced)s", upgrade=menu.label(upgrade), replaced=all_of(replaced))
        yield Change(words, partial(menu.take, upgrade=upgrade), _subjects(menu, upgrade), upgrade.field == "items")


def trimmings(stand: Stand) -> Iterator[Change]:
    """A unit from a book gives up only its upgrades. One from no book gives up only armour, items and scrolls."""
    design = stand.design
    for choice, change in losses(stand):
        if design.from_list or choice.field in ("armour", "items"):
            yield change
    for place, scroll in enumerate(design.scrolls):
        others = design.scrolls[:place] + design.scrolls[place + 1 :]
        yield setting(give_up(scroll_name(stand, scroll)), scrolls=others)
    category = design.from_list.troop_type.category if design.from_list else design.category
    if category != design.category:
        words = Message("back to %(category)s, as in its book", category=SHARES[category].label)
        yield setting(words, category=category)._replace(is_correction=True)


def losses(stand: Stand) -> Iterator[tuple[Upgrade, Change]]:
    """Each choice that its troop type does not come with, and the change that drops it."""
    design, menu = stand.design, menu_of(stand)
    held = [choice for choice in dict.fromkeys(gear_of(design)) if choice.key != HAND_WEAPON]
    if design.mount:
        held.append(Upgrade("mounts", design.mount))
    held += [offer for offer in menu.offers() if offer.field in ("stats", "mage_level") and menu.has(design, offer)]
    for choice in held:
        if not menu.has(menu.troop, choice):
            dropping = partial(menu.drop, upgrade=choice)
            yield choice, Change(give_up(menu.label(choice)), dropping, _subjects(menu, choice))


def mana_changes(stand: Stand) -> Iterator[Change]:
    """A mage keeps what its book gives it, or with no book half of what it has."""
    mage, troop = stand.design.mage, menu_of(stand).troop
    if mage is None:
        return
    spare = mage.mana - troop.mage.mana if troop.mage else mage.mana // 2
    for less in range(1, min(spare, MOST_MANA_CUT) + 1):
        words = plural("%(count)s less mana", "%(count)s less mana", less)
        yield setting(words, mage=mage.model_copy(update={"mana": mage.mana - less}))
    if troop.upgrades.mana:
        for more in range(MANA_STEP, stand.mana_cap - mage.mana + 1, MANA_STEP):
            words = plural("%(count)s more mana", "%(count)s more mana", more)
            yield setting(words, mage=mage.model_copy(update={"mana": mage.mana + more}))


def _subjects(menu: Menu, upgrade: Upgrade) -> frozenset[str]:
    return frozenset(menu.places(upgrade))
