"""The rules that one unit can break. Each breach says what is wrong, on which page, and the way out."""

from collections.abc import Iterator

from rules.engine.legions.entries import ARMOUR_SLOTS, Armour, Item, MeleeWeapon
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.roster import Problem
from rules.engine.text import listed

Breaches = Iterator[tuple[str, str]]  # code and message; a code can come more than once


def breaches(stand: Stand) -> list[tuple[str, str]]:
    found = [*_caps(stand), *_size(stand), *_armour(stand), *_hands(stand), *_traits(stand)]
    if stand.design.mage:
        found += [*_mage(stand), *_mage_equipment(stand)]
    if stand.items or stand.design.scrolls:
        found += [*_bearers(stand), *_item_counts(stand)]
    return found


def unit_problems(stand: Stand) -> tuple[Problem, ...]:
    """One problem for each code."""
    messages: dict[str, set[str]] = {}
    for code, message in breaches(stand):
        messages.setdefault(code, set()).add(message)
    return tuple(Problem(code, " ".join(sorted(parts))) for code, parts in messages.items())


def _caps(stand: Stand) -> Breaches:
    if stand.lift_caps:
        return
    for key, value in stand.base.items():
        if value > (stat := STATS[key]).cap:
            way_out = "Lower it, or lift the caps in the army's settings."
            yield "stat-cap", f"{stat.label} {value} is past its cap of {stat.cap} (p. 50). {way_out}"


def _size(stand: Stand) -> Breaches:
    design = stand.design
    if design.kind == "character" and design.category != "heroes":
        yield "category", "A character belongs in Heroes & Legends (p. 52). Change its category."
    if design.kind != "character" and design.category == "heroes":
        yield "category", "Heroes & Legends is for characters (p. 52). Change its category, or make it a character."
    if design.kind == "single" and design.base < 40:
        yield "single-base", f"A single stand needs a base of 40 mm or more (p. 33). Widen it from {design.base} mm."


def _armour(stand: Stand) -> Breaches:
    worn: list[Armour | Item] = [*stand.armour, *stand.items]
    if len({piece.slot for piece in worn}) < len(worn):
        for slot, noun in ARMOUR_SLOTS.items():
            names = [piece.name for piece in worn if piece.slot == slot]
            for _ in names[1:]:
                yield "armour-slot", f"A stand has one {noun} (p. 4). Keep just one of {listed(sorted(names))}."
    if not stand.mount:
        for piece in stand.armour:
            if piece.slot == "barding":
                yield "barding-needs-mount", f"{piece.name} is armour for a mount (p. 4). Add a mount, or take it off."


def _hands(stand: Stand) -> Breaches:
    if "many-arms" in stand.traits:
        return
    uses: dict[str, list[str]] = {}
    for piece in stand.armour:
        if piece.slot == "shield":
            uses.setdefault("shield", []).append(piece.name)
    for weapon in stand.weapons:
        if isinstance(weapon, MeleeWeapon) and (weapon.paired or weapon.two_handed):
            uses.setdefault("paired" if weapon.paired else "two-handed", []).append(weapon.name)
    for item in stand.items:
        if item.kind in ("shield", "staff"):
            uses.setdefault(item.kind, []).append(item.name)
        elif item.two_handed:
            uses.setdefault("two-handed", []).append(item.name)
    for _ in range(len(uses) - 1):
        names = listed(sorted(name for names in uses.values() for name in names))
        many_arms = stand.catalogue.traits["many-arms"].name
        yield "hands", f"{names} need more than two hands (p. 32). Keep one of them, or add {many_arms}."


def _traits(stand: Stand) -> Breaches:
    traits = stand.traits
    if "phalanx" in traits and not any(weapon.braces for weapon in stand.melee):
        weapons = [weapon.name for weapon in stand.catalogue.melee_weapons.values() if weapon.braces]
        needs = listed(weapons or ["a weapon that braces"], "or")
        yield "phalanx-needs-spear", f"{traits['phalanx'].name} needs {needs} (p. 30). Add one, or drop the trait."
    if "war-machine" in traits and "light-troops" in traits:
        machine, light = traits["war-machine"].name, traits["light-troops"].name
        yield "war-machine-light", f"A {machine} cannot be {light} (p. 32). Drop one of the two."


def _mage(stand: Stand) -> Breaches:
    mage = stand.design.mage
    assert mage
    if stand.design.kind != "character":
        yield "mage-not-character", "Only a character can be a mage (p. 40). Make it a character, or not a mage."
    if mage.mana > stand.mana_cap:
        holds = f"A level {stand.mage_level} mage holds at most {stand.mana_cap} mana (p. 41)."
        yield (
            "mana-cap",
            f"{holds} Drop {mage.mana - stand.mana_cap}" + (", or go up a level." if mage.level < 5 else "."),
        )
    realms = sorted((stand.catalogue.realms[key] for key in mage.realms), key=lambda realm: realm.name)
    if not realms:
        yield "mage-realms", "A mage needs a realm of magic (p. 40). Pick one or two from the same plane."
    for _ in realms[2:]:
        yield "mage-realms", f"A mage knows at most two realms (p. 40). Drop {len(realms) - 2}."
    if len({realm.plane for realm in realms}) > 1:
        names = listed(f"{realm.name} ({realm.plane})" for realm in realms)
        yield "mage-realms", f"{names} lie on different planes (p. 40). Keep to one plane."


def _mage_equipment(stand: Stand) -> Breaches:
    if "warrior-mage" in stand.traits:
        return
    names = [piece.name for piece in stand.armour]
    names += [weapon.name for weapon in stand.weapons if not (isinstance(weapon, MeleeWeapon) and weapon.for_mages)]
    names += [item.name for item in stand.items if (item.slot or item.two_handed) and not item.for_mages]
    for _ in names:
        way_out = f"Drop {'it' if len(names) == 1 else 'them'}, or add {stand.catalogue.traits['warrior-mage'].name}."
        yield "mage-equipment", f"A mage cannot use {listed(sorted(names), 'or')} (p. 42). {way_out}"


def wrong_bearer(stand: Stand, kind: str) -> str:
    """Who can carry this kind of item, if this stand cannot."""
    design = stand.design
    if kind == "banner":
        fits = design.kind == "multi" and "war-machine" not in stand.traits
        return "" if fits else "a unit of 4 or 6 stands that is no war machine"
    if kind in ("staff", "scroll"):
        return "" if design.mage else "a mage"
    return "" if kind == "arcane" or design.kind == "character" else "a character"


def _bearers(stand: Stand) -> Breaches:
    carried = [(item.name, item.kind) for item in stand.items] + [("a scroll", "scroll") for _ in stand.design.scrolls]
    misplaced: dict[str, list[str]] = {}
    for name, kind in carried:
        if bearer := wrong_bearer(stand, kind):
            misplaced.setdefault(bearer, []).append(name)
    if misplaced:
        faults = "; only ".join(
            f"{who} can carry {listed(sorted(set(misplaced[who])), 'or')}" for who in sorted(misplaced)
        )
        message = f"Only {faults} (pp. 54, 55). Find the right bearer, or drop what cannot be carried."
        yield from [("item-bearer", message)] * sum(map(len, misplaced.values()))


def _item_counts(stand: Stand) -> Breaches:
    for kind in ("banner", "staff"):
        names = sorted(item.name for item in stand.items if item.kind == kind)
        for _ in names[1:]:
            yield "item-count", f"A unit carries one {kind} (pp. 54, 55). Keep just one of {listed(names)}."
