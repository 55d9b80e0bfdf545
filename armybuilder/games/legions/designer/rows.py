"""The designer's rows of options: mounts, armour, weapons, traits and magic."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.legions.designer.chips import explained, list_chip, on_offer, priced
from rules.engine.legions.design import Mage
from rules.engine.legions.entries import ITEM_KINDS, PLANES, Weapon
from rules.engine.legions.legality import wrong_bearer
from rules.engine.legions.options import OptionPricer
from rules.engine.text import listed, signed

# The traits shown before "All traits" is opened. An admin's own are always among them.
TROOP_TRAITS = {
    "drilled",
    "fanatic",
    "fearless",
    "light-troops",
    "phalanx",
    "shock",
    "steadfast",
    "stubborn",
    "trample",
}
LONE_TRAITS = {"fearless", "flying", "shock", "stubborn", "terror", "trample", "unbreakable"}
USUAL_TRAITS = {
    "multi": TROOP_TRAITS | {"feigned-flight", "terror", "unbreakable", "undead"},
    "single": LONE_TRAITS | {"crew", "undead"},
    "character": LONE_TRAITS | {"warrior-mage", "undead"},
}


def mount_row(pricer: OptionPricer) -> ChipRow:
    stand = pricer.stand
    held = stand.design.mount
    on_foot = Chip("mount", "", "On foot", not held, type="radio")
    chips = [priced(on_foot, pricer.price_change(mount=None) if held else None)]
    for mount in on_offer(stand.catalogue.mounts.values(), [held]):
        chip = Chip(
            "mount", mount.key, mount.name, mount.key == held, tip=explained(mount), type="radio", move=mount.move
        )
        chips.append(priced(chip, None if chip.checked else pricer.price_change(mount=mount.key)))
    return ChipRow(chips)


def armour_chips(pricer: OptionPricer, slot: str) -> list[Chip]:
    stand = pricer.stand
    held = [piece.key for piece in stand.armour if piece.slot == slot]
    # A file can bring two pieces for one slot. Radio buttons could not show both.
    choose_one = slot != "shield" and len(held) < 2
    kept = tuple(key for key in stand.design.armour if not (choose_one and key in held))
    chips = []
    if choose_one:
        chips.append(
            priced(Chip(slot, "", "None", not held, type="radio"), pricer.price_change(armour=kept) if held else None)
        )
    for piece in on_offer(stand.catalogue.armour.values(), held):
        if piece.slot == slot:
            kind: Literal["radio", "checkbox"] = "radio" if choose_one else "checkbox"
            chip = Chip(slot, piece.key, piece.name, piece.key in held, tip=explained(piece), type=kind)
            chips.append(list_chip(chip, pricer, "armour", kept))
    return chips


def weapon_row(pricer: OptionPricer, weapons: Iterable[Weapon], folded: bool = False, note: str = "") -> ChipRow:
    held = pricer.stand.design.weapons
    chips = []
    for weapon in on_offer(weapons, held):
        chip = Chip("weapons", weapon.key, weapon.name, weapon.key in held, tip=explained(weapon), folded=folded)
        chips.append(list_chip(chip, pricer, "weapons", held))
    if not folded or not chips or any(chip.checked for chip in chips):
        return ChipRow(chips)
    return ChipRow(chips, f"From {signed(min(chip.points for chip in chips))}{note}")


def trait_row(pricer: OptionPricer) -> ChipRow:
    stand = pricer.stand
    held, grades = stand.design.traits, stand.catalogue.grades
    chosen = {grades[key].trait.key for key in held}
    chips = []
    for trait in sorted(on_offer(stand.catalogue.traits.values(), chosen), key=lambda trait: trait.name.casefold()):
        others = tuple(key for key in held if grades[key].trait.key != trait.key)
        folded = not (trait.custom or trait.key in chosen or trait.key in USUAL_TRAITS[stand.design.kind])
        for grade in trait.grades:
            family = trait.key if trait.levels else ""
            chip = Chip(
                "traits", grade.key, grade.name, grade.key in held, tip=explained(trait), folded=folded, family=family
            )
            chips.append(list_chip(chip, pricer, "traits", others))
    gained = sorted(grade.name for grade in stand.traits.values() if grade.key not in held)
    return ChipRow(chips, f"Its race, gear or other traits bring {listed(gained)}." if gained else "")


def item_row(pricer: OptionPricer) -> ChipRow:
    stand = pricer.stand
    held = stand.design.items
    chips = []
    for item in sorted(
        on_offer(stand.catalogue.items.values(), held), key=lambda item: list(ITEM_KINDS).index(item.kind)
    ):
        folded = bool(wrong_bearer(stand, item.kind)) or (item.kind == "arcane" and stand.design.kind != "character")
        chip = Chip(
            "items", item.key, item.name, True, tip=f"{ITEM_KINDS[item.kind]}. {explained(item)}", folded=folded
        )
        count = held.count(item.key)
        chips += [list_chip(chip._replace(serial=serial), pricer, "items", held) for serial in range(count)]
        if not count or item.kind == "potion":
            another = chip._replace(checked=False, serial=count, label=f"Another {item.name}" if count else item.name)
            chips.append(list_chip(another, pricer, "items", held, per_unit=True))
    return ChipRow(chips)


class MageView(NamedTuple):
    levels: list[Chip]
    mana: int
    mana_cap: int | None
    planes: list[tuple[str, list[Chip]]]


def mage_view(pricer: OptionPricer) -> MageView:
    stand = pricer.stand
    mage = stand.design.mage
    levels = [
        priced(
            Chip("mage_level", "", "Not a mage", not mage, type="radio"),
            pricer.price_change(mage=None) if mage else None,
        )
    ]
    for level in range(1, 6):
        tip = f"Casts with up to {level + 1} dice and holds up to {(level + 1) * 8} mana. (p. 41)"
        chip = Chip(
            "mage_level", str(level), f"Level {level}", bool(mage and mage.level == level), tip=tip, type="radio"
        )
        effect = (
            None if chip.checked else pricer.price_change(mage=(mage or Mage()).model_copy(update={"level": level}))
        )
        if effect:
            effect.breaches.pop("mage-realms", None)  # its realms are the next choice
        levels.append(priced(chip, effect))
    planes = [(plane, _realm_chips(pricer, plane)) for plane in PLANES]
    return MageView(levels, mage.mana if mage else 0, stand.mana_cap if mage else None, planes)


def _realm_chips(pricer: OptionPricer, plane: str) -> list[Chip]:
    mage, catalogue = pricer.stand.design.mage, pricer.stand.catalogue
    held = mage.realms if mage else ()
    chips = []
    for realm in on_offer(catalogue.realms.values(), held):
        if realm.plane != plane:
            continue
        chip = Chip("realms", realm.key, realm.name, realm.key in held)
        if mage:
            tip = "\n".join(f"{spell.level}. {spell.name}: {spell.summary}" for spell in catalogue.spells_of(realm.key))
            effect = (
                None
                if chip.checked
                else pricer.price_change(mage=mage.model_copy(update={"realms": (*held, realm.key)}))
            )
            chip = priced(chip, effect)._replace(tip=tip, price="")
        chips.append(chip)
    return chips
