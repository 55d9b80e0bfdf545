"""The designer's Weapons, Armour, Mount and Items."""

from collections.abc import Iterable

from armybuilder.games.controls import Control, Group, Note, Option, Section, Stepper
from armybuilder.games.legions.designer.fields import ARMOUR_SLOTS, in_its_slot
from armybuilder.games.legions.designer.pricing import Designer, entry_option, flipped, on_offer
from rules.engine.legions.design import HAND_WEAPON, MAX_LIST
from rules.engine.legions.entries import ITEM_KINDS, Item, Weapon
from rules.engine.legions.legality import wrong_bearer
from rules.engine.legions.stand import Stand
from rules.engine.messages import Message, joined

PRICED_COUNTS = 5  # of potions or scrolls, each way from those held


def weapons_section(designer: Designer) -> Section:
    catalogue, weapons = designer.catalogue, designer.stand.weapons
    groups = [
        Group(_weapons(designer, catalogue.melee_weapons.values()), Message("Melee")),
        Group(
            _weapons(designer, catalogue.missile_weapons.values()),
            Message("Missile"),
            hint=Message("The first one's price includes its missile skill."),
        ),
        Group(_weapons(designer, catalogue.war_machines.values()), Message("War machines and breath")),
    ]
    summary = joined(", ", (weapon.name for weapon in weapons))
    return Section("weapons", Message("Weapons"), groups, summary, points=sum(weapon.price for weapon in weapons))


def _weapons(designer: Designer, weapons: Iterable[Weapon]) -> list[Option]:
    held = designer.design.weapons
    options = []
    for weapon in on_offer(weapons, held):
        option = entry_option("weapons", weapon, chosen=weapon.key in held)
        option = designer.priced(option, weapons=flipped(held, weapon.key) or (HAND_WEAPON,))
        if held == (weapon.key,) == (HAND_WEAPON,):
            option = option._replace(note=Note(Message("It keeps this until it has another weapon.")))
        options.append(option)
    return options


def armour_section(designer: Designer) -> Section:
    groups = [Group(_armour(designer, slot), label) for slot, label in ARMOUR_SLOTS.items()]
    summary = joined(", ", (piece.name for piece in designer.stand.armour))
    return Section("armour", Message("Armour"), groups, summary)


def _armour(designer: Designer, slot: str) -> list[Option]:
    """Checkboxes that untick each other, since a file can bring two pieces for one slot."""
    design, catalogue = designer.design, designer.catalogue
    pieces = on_offer((piece for piece in catalogue.armour.values() if piece.slot == slot), design.armour)
    options = []
    for piece in pieces:
        option = entry_option(f"armour.{slot}", piece, chosen=piece.key in design.armour)
        option = option._replace(rivals=tuple(other.key for other in pieces if other is not piece))
        if option.chosen:
            options.append(designer.priced(option, armour=flipped(design.armour, piece.key)))
        else:
            options.append(designer.priced(option, armour=in_its_slot(design, "armour", piece.key, catalogue)))
    return options


def mount_section(designer: Designer) -> Section:
    held = designer.stand.mount
    on_foot = Option("mount", "", Message("On foot"), chosen=not held, is_radio=True)
    options = [designer.priced(on_foot, mount=None)]
    for mount in on_offer(designer.catalogue.mounts.values(), [designer.design.mount]):
        option = entry_option("mount", mount, chosen=mount is held, is_radio=True)
        options.append(designer.priced(option, mount=mount.key))
    return Section("mount", Message("Mount"), [Group(options)], summary=held.name if held else on_foot.label)


def items_section(designer: Designer) -> Section:
    held = designer.stand.items
    items = on_offer(designer.catalogue.items.values(), designer.design.items)
    groups = [
        Group([_item(designer, item) for item in items if item.kind == kind], title)
        for kind, title in ITEM_KINDS.items()
    ]
    return Section(
        "items",
        Message("Items"),
        [group for group in groups if group.controls],
        summary=joined(", ", (item.name for item in held)),
        points=sum(item.points for item in held),
        remark=Message("An item is paid for once, for the whole unit. The book gives no prices, so these are ours."),
    )


def _item(designer: Designer, item: Item) -> Control:
    held = designer.design.items
    bearer = bearer_note(designer.stand, item.kind, is_held=item.key in held)
    if item.kind == "potion":
        count = held.count(item.key)
        potions = Stepper("potions", item.name, count, 0, MAX_LIST, item.key, item.reminder, bearer)
        potions = potions._replace(is_retired=item.retired)
        return potions.priced(lambda new: designer.for_the_unit(item.points * (new - count)), PRICED_COUNTS)
    option = entry_option("items", item, chosen=item.key in held)
    if bearer.text:  # which says more than any other problem would, so only the price is needed
        change = designer.pricer.price_alone(items=flipped(held, item.key))
        return designer.with_price(option, change)._replace(note=bearer)
    return designer.priced(option, items=flipped(held, item.key))


def bearer_note(stand: Stand, kind: str, is_held: bool) -> Note:
    """Who can carry this kind of item, or a "scroll", if this stand cannot."""
    if not wrong_bearer(stand, kind):
        return Note()
    text = Message("Only for a character.")
    if kind == "banner":
        text = Message("Only for troops of 4 or 6 stands.")
    elif kind in ("staff", "scroll"):
        text = Message("Only for a mage.")
    return Note(text, "problem" if is_held else "warning")
