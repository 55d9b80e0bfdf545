"""The designer's rows of options: mounts, armour, weapons, traits and items."""

from collections.abc import Iterable

from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.legions.designer.chips import on_offer, priced_choice, priced_list_entry, tip_for
from rules.engine.legions.entries import ITEM_KINDS, Item, Trait, Weapon
from rules.engine.legions.legality import wrong_bearer
from rules.engine.legions.options import OptionPricer
from rules.engine.messages import all_of, joined
from rules.engine.text import signed

# The traits that each kind of unit shows before "All traits" is opened. An admin's own are always among them.
_FOR_EVERY_KIND = {"fearless", "shock", "stubborn", "terror", "trample", "unbreakable", "undead"}
USUAL_TRAITS = {
    "multi": _FOR_EVERY_KIND | {"drilled", "fanatic", "feigned-flight", "light-troops", "phalanx", "steadfast"},
    "single": _FOR_EVERY_KIND | {"crew", "flying"},
    "character": _FOR_EVERY_KIND | {"flying", "warrior-mage"},
}


def mount_row(pricer: OptionPricer) -> ChipRow:
    held = pricer.stand.design.mount
    on_foot = Chip("mount", "", "On foot", checked=not held, type="radio")
    chips = [priced_choice(on_foot, pricer, mount=None)]
    for mount in on_offer(pricer.stand.catalogue.mounts.values(), [held]):
        chip = Chip(
            name="mount",
            value=mount.key,
            label=mount.name,
            checked=mount.key == held,
            tip=tip_for(mount),
            type="radio",
            move=mount.move,
        )
        chips.append(priced_choice(chip, pricer, mount=mount.key))
    return ChipRow(chips)


def armour_row(pricer: OptionPricer) -> ChipRow:
    return ChipRow([*_armour_chips(pricer, "body"), *_armour_chips(pricer, "shield")])


def barding_row(pricer: OptionPricer) -> ChipRow:
    return ChipRow(_armour_chips(pricer, "barding"))


def _armour_chips(pricer: OptionPricer, slot: str) -> list[Chip]:
    stand = pricer.stand
    in_slot = [piece.key for piece in stand.armour if piece.slot == slot]
    # A file can bring two pieces for one slot. Radio buttons could not show both.
    choose_one = slot != "shield" and len(in_slot) < 2

    chips = []
    kept = stand.design.armour
    if choose_one:
        kept = tuple(key for key in kept if key not in in_slot)
        nothing = Chip(slot, "", "None", checked=not in_slot, type="radio")
        chips.append(priced_choice(nothing, pricer, armour=kept))

    pieces = [piece for piece in stand.catalogue.armour.values() if piece.slot == slot]
    for piece in on_offer(pieces, in_slot):
        chip = Chip(
            name=slot,
            value=piece.key,
            label=piece.name,
            checked=piece.key in in_slot,
            tip=tip_for(piece),
            type="radio" if choose_one else "checkbox",
        )
        chips.append(priced_list_entry(chip, pricer, "armour", kept))
    return chips


def melee_row(pricer: OptionPricer) -> ChipRow:
    return ChipRow(_weapon_chips(pricer, pricer.stand.catalogue.melee_weapons.values(), folded=False))


def missile_row(pricer: OptionPricer) -> ChipRow:
    chips = _weapon_chips(pricer, pricer.stand.catalogue.missile_weapons.values(), folded=True)
    lowest = _lowest_price(chips)
    return ChipRow(chips, hint=f"From {lowest}, missile skill included" if lowest else "")


def machine_row(pricer: OptionPricer) -> ChipRow:
    chips = _weapon_chips(pricer, pricer.stand.catalogue.war_machines.values(), folded=True)
    lowest = _lowest_price(chips)
    return ChipRow(chips, hint=f"From {lowest}" if lowest else "")


def _weapon_chips(pricer: OptionPricer, weapons: Iterable[Weapon], folded: bool) -> list[Chip]:
    held = pricer.stand.design.weapons
    chips = []
    for weapon in on_offer(weapons, held):
        chip = Chip("weapons", weapon.key, weapon.name, checked=weapon.key in held, tip=tip_for(weapon), folded=folded)
        chips.append(priced_list_entry(chip, pricer, "weapons", kept=held))
    return chips


def _lowest_price(chips: list[Chip]) -> str:
    """It stands in for a folded row's chips, until one of them is chosen and so is in view."""
    if not chips or any(chip.checked for chip in chips):
        return ""
    return signed(min(chip.points for chip in chips))


def trait_row(pricer: OptionPricer) -> ChipRow:
    stand = pricer.stand
    chosen = {stand.catalogue.grades[key].trait.key for key in stand.design.traits}
    traits = on_offer(stand.catalogue.traits.values(), chosen)
    chips = []
    for trait in sorted(traits, key=lambda trait: trait.name.casefold()):
        in_view = trait.custom or trait.key in chosen or trait.key in USUAL_TRAITS[stand.design.kind]
        chips += _grade_chips(pricer, trait, folded=not in_view)

    gained = sorted(grade.name for grade in stand.traits.values() if grade.key not in stand.design.traits)
    return ChipRow(chips, hint=f"Its race, gear or other traits bring {all_of(gained)}." if gained else "")


def _grade_chips(pricer: OptionPricer, trait: Trait, folded: bool) -> list[Chip]:
    """A chip for each level of a trait, or just one if it has none. Choosing one level drops any other."""
    held = pricer.stand.design.traits
    grades = pricer.stand.catalogue.grades
    of_other_traits = tuple(key for key in held if grades[key].trait.key != trait.key)
    chips = []
    for grade in trait.grades:
        chip = Chip(
            name="traits",
            value=grade.key,
            label=grade.name,
            checked=grade.key in held,
            tip=tip_for(trait),
            folded=folded,
            family=trait.key if trait.levels else "",
        )
        chips.append(priced_list_entry(chip, pricer, "traits", kept=of_other_traits))
    return chips


def item_row(pricer: OptionPricer) -> ChipRow:
    items = on_offer(pricer.stand.catalogue.items.values(), held=pricer.stand.design.items)
    kinds_in_order = list(ITEM_KINDS)
    chips = []
    for item in sorted(items, key=lambda item: kinds_in_order.index(item.kind)):
        chips += _item_chips(pricer, item)
    return ChipRow(chips)


def _item_chips(pricer: OptionPricer, item: Item) -> list[Chip]:
    """A ticked chip for each that the unit has, and an unticked one if it could have one more."""
    stand = pricer.stand
    held = stand.design.items
    arcane_for_troops = item.kind == "arcane" and stand.design.kind != "character"
    chip = Chip(
        name="items",
        value=item.key,
        label=item.name,
        checked=False,
        tip=joined(". ", [ITEM_KINDS[item.kind], tip_for(item)]),
        folded=arcane_for_troops or bool(wrong_bearer(stand, item.kind)),
    )

    count = held.count(item.key)
    chips = [chip._replace(checked=True, serial=serial) for serial in range(count)]
    if count == 0:
        chips.append(chip)
    elif item.kind == "potion":
        chips.append(chip._replace(label=f"Another {item.name}", serial=count))
    return [priced_list_entry(chip, pricer, "items", kept=held, per_unit=True) for chip in chips]
