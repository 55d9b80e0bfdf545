"""The rules that one unit can break. Each breach says what is wrong, on which page, and the way out."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from rules.engine.legions.design import Mage
from rules.engine.legions.entries import Armour, Item, MeleeWeapon
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, all_of, alphabetical, any_of, joined, plural, with_semicolons
from rules.engine.roster import Problem

NARROWEST_SINGLE_STAND = 40  # mm
HIGHEST_CHOSEN_LEVEL = 5
MOST_REALMS = 2


class Breach(NamedTuple):
    code: str
    message: Text


def breaches(stand: Stand) -> list[Breach]:
    """A breach is repeated for each thing that has to go, so that their number shows whether a change eases it."""
    found = [*_caps(stand), *_size(stand), *_armour(stand), *_hands(stand), *_traits(stand)]
    mage = stand.design.mage
    if mage:
        found += [*_mage(stand, mage), *_realms(stand, mage), *_mage_equipment(stand)]
    if stand.items or stand.design.scrolls:
        found += [*_bearers(stand), *_item_counts(stand)]
    return found


def as_problems(found: list[Breach]) -> tuple[Problem, ...]:
    """One problem for each code."""
    messages: dict[str, set[Text]] = defaultdict(set)
    for breach in found:
        messages[breach.code].add(breach.message)
    return tuple(Problem(code, joined(" ", alphabetical(parts))) for code, parts in messages.items())


def _caps(stand: Stand) -> Iterator[Breach]:
    if stand.lift_caps:
        return
    for key, value in stand.base.items():
        stat = STATS[key]
        if value > stat.cap:
            yield Breach("stat-cap", _past_its_cap(stand).with_values(stat=stat.label, value=value, cap=stat.cap))


def _past_its_cap(stand: Stand) -> Message:
    if stand.pack:
        return Message("%(stat)s %(value)s is past its cap of %(cap)s (p. 50), which the rule pack keeps. Lower it.")
    return Message(
        "%(stat)s %(value)s is past its cap of %(cap)s (p. 50). Lower it, or lift the caps in the army's settings."
    )


def _size(stand: Stand) -> Iterator[Breach]:
    design = stand.design
    if design.kind == "character" and design.category != "heroes":
        yield Breach("category", Message("A character belongs in Heroes & Legends (p. 52). Change its category."))
    if design.kind != "character" and design.category == "heroes":
        message = Message("Heroes & Legends is for characters (p. 52). Change its category, or make it a character.")
        yield Breach("category", message)
    if design.kind == "single" and design.base < NARROWEST_SINGLE_STAND:
        message = Message(
            "A single stand needs a base of %(least)s mm or more (p. 33). Widen it from %(width)s mm.",
            least=NARROWEST_SINGLE_STAND,
            width=design.base,
        )
        yield Breach("single-base", message)


def _armour(stand: Stand) -> Iterator[Breach]:
    worn: list[Armour | Item] = [*stand.armour, *stand.items]
    names_by_slot = defaultdict(list)
    for piece in worn:
        names_by_slot[piece.slot].append(piece.name)
    for slot in ("body", "shield", "barding"):
        names = names_by_slot[slot]
        if len(names) > 1:
            message = _one_to_a_slot(slot, all_of(sorted(names)))
            yield from repeat(Breach("armour-slot", message), len(names) - 1)

    if not stand.mount:
        for name in names_by_slot["barding"]:
            message = Message("%(barding)s is armour for a mount (p. 4). Add a mount, or take it off.", barding=name)
            yield Breach("barding-needs-mount", message)


def _one_to_a_slot(slot: str, names: Text) -> Message:
    if slot == "body":
        return Message("A stand has one body armour (p. 4). Keep just one of %(names)s.", names=names)
    if slot == "shield":
        return Message("A stand has one shield (p. 4). Keep just one of %(names)s.", names=names)
    return Message("A stand has one barding (p. 4). Keep just one of %(names)s.", names=names)


def _hands(stand: Stand) -> Iterator[Breach]:
    if "many-arms" in stand.traits:
        return
    uses = _uses_of_the_second_hand(stand)
    if len(uses) > 1:
        message = Message(
            "%(gear)s need more than two hands (p. 32). Keep one of them, or add %(trait)s.",
            gear=all_of(sorted(name for names in uses.values() for name in names)),
            trait=stand.catalogue.traits["many-arms"].name,
        )
        yield from repeat(Breach("hands", message), len(uses) - 1)


def _uses_of_the_second_hand(stand: Stand) -> dict[str, list[str]]:
    """The names of the gear that wants it, by kind of use. Two of one kind are another rule's business."""
    uses = defaultdict(list)
    for piece in stand.armour:
        if piece.slot == "shield":
            uses["shield"].append(piece.name)
    for weapon in stand.melee:
        if weapon.paired:
            uses["paired"].append(weapon.name)
        elif weapon.two_handed:
            uses["two-handed"].append(weapon.name)
    for item in stand.items:
        if item.kind in ("shield", "staff"):
            uses[item.kind].append(item.name)
        elif item.two_handed:
            uses["two-handed"].append(item.name)
    return uses


def _traits(stand: Stand) -> Iterator[Breach]:
    traits = stand.traits
    if "phalanx" in traits and not any(weapon.braces for weapon in stand.melee):
        bracing = [weapon.name for weapon in stand.catalogue.melee_weapons.values() if weapon.braces]
        message = Message(
            "%(trait)s needs %(weapons)s (p. 30). Add one, or drop the trait.",
            trait=traits["phalanx"].name,
            weapons=any_of(bracing) if bracing else Message("a weapon that braces"),
        )
        yield Breach("phalanx-needs-spear", message)
    if "war-machine" in traits and "light-troops" in traits:
        message = Message(
            "A %(war_machine)s cannot be %(light_troops)s (p. 32). Drop one of the two.",
            war_machine=traits["war-machine"].name,
            light_troops=traits["light-troops"].name,
        )
        yield Breach("war-machine-light", message)


def _mage(stand: Stand, mage: Mage) -> Iterator[Breach]:
    if stand.design.kind != "character":
        message = Message("Only a character can be a mage (p. 40). Make it a character, or not a mage.")
        yield Breach("mage-not-character", message)
    spare_mana = mage.mana - stand.mana_cap
    if spare_mana > 0:
        rule = Message(
            "A level %(level)s mage holds at most %(most)s mana (p. 41).", level=stand.mage_level, most=stand.mana_cap
        )
        if mage.level < HIGHEST_CHOSEN_LEVEL:
            way_out = Message("Drop %(mana)s, or go up a level.", mana=spare_mana)
        else:
            way_out = Message("Drop %(mana)s.", mana=spare_mana)
        yield Breach("mana-cap", joined(" ", [rule, way_out]))


def _realms(stand: Stand, mage: Mage) -> Iterator[Breach]:
    realms = sorted((stand.catalogue.realms[key] for key in mage.realms), key=lambda realm: realm.name)
    if not realms:
        message = Message("A mage needs a realm of magic (p. 40). Pick one or two from the same plane.")
        yield Breach("mage-realms", message)
    spare = len(realms) - MOST_REALMS
    if spare > 0:
        message = Message("A mage knows at most two realms (p. 40). Drop %(realms)s.", realms=spare)
        yield from repeat(Breach("mage-realms", message), spare)
    if len({realm.plane for realm in realms}) > 1:
        names = all_of(f"{realm.name} ({realm.plane})" for realm in realms)
        message = Message("%(realms)s lie on different planes (p. 40). Keep to one plane.", realms=names)
        yield Breach("mage-realms", message)


def _mage_equipment(stand: Stand) -> Iterator[Breach]:
    if "warrior-mage" in stand.traits:
        return
    names = [piece.name for piece in stand.armour]
    names += [weapon.name for weapon in stand.weapons if not (isinstance(weapon, MeleeWeapon) and weapon.for_mages)]
    for_warriors = [item for item in stand.items if item.slot or item.two_handed or item.is_bow]
    names += [item.name for item in for_warriors if not item.for_mages]
    if names:
        message = plural(
            "A mage cannot use %(gear)s (p. 42). Drop it, or add %(trait)s.",
            "A mage cannot use %(gear)s (p. 42). Drop them, or add %(trait)s.",
            len(names),
            gear=any_of(sorted(names)),
            trait=stand.catalogue.traits["warrior-mage"].name,
        )
        yield from repeat(Breach("mage-equipment", message), len(names))


def wrong_bearer(stand: Stand, kind: str) -> Text:
    """Who can carry this kind of item, or a "scroll", if this stand cannot. Otherwise ""."""
    design = stand.design
    if kind == "arcane":
        return ""
    if kind == "banner":
        fits = design.kind == "multi" and "war-machine" not in stand.traits
        return "" if fits else Message("a unit of 4 or 6 stands that is no war machine")
    if kind in ("staff", "scroll"):
        return "" if design.mage else Message("a mage")
    return "" if design.kind == "character" else Message("a character")


def _bearers(stand: Stand) -> Iterator[Breach]:
    carried: list[tuple[Text, str]] = [(item.name, item.kind) for item in stand.items]
    carried += [(Message("a scroll"), "scroll") for _ in stand.design.scrolls]
    misplaced: dict[Text, list[Text]] = defaultdict(list)  # by who could carry them
    for name, kind in carried:
        bearer = wrong_bearer(stand, kind)
        if bearer:
            misplaced[bearer].append(name)
    if not misplaced:
        return

    clauses: list[Message] = []
    for bearer in alphabetical(misplaced):
        items = any_of(alphabetical(set(misplaced[bearer])))
        if clauses:
            clauses.append(Message("only %(bearer)s can carry %(items)s", bearer=bearer, items=items))
        else:
            clauses.append(Message("Only %(bearer)s can carry %(items)s", bearer=bearer, items=items))
    message = Message(
        "%(rules)s (pp. 54, 55). Find the right bearer, or drop what cannot be carried.", rules=with_semicolons(clauses)
    )
    yield from repeat(Breach("item-bearer", message), sum(len(names) for names in misplaced.values()))


def _item_counts(stand: Stand) -> Iterator[Breach]:
    banners = sorted(item.name for item in stand.items if item.kind == "banner")
    if len(banners) > 1:
        message = Message("A unit carries one banner (pp. 54, 55). Keep just one of %(names)s.", names=all_of(banners))
        yield from repeat(Breach("item-count", message), len(banners) - 1)
    staffs = sorted(item.name for item in stand.items if item.kind == "staff")
    if len(staffs) > 1:
        message = Message("A unit carries one staff (pp. 54, 55). Keep just one of %(names)s.", names=all_of(staffs))
        yield from repeat(Breach("item-count", message), len(staffs) - 1)
