"""A troop type's upgrades: which are on offer, and what taking or dropping one does to a unit."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import OFFERED, Design, TroopType
from rules.engine.legions.entries import Armour, Entry, Grade, Item, MeleeWeapon, MissileWeapon, WarMachine, Weapon
from rules.engine.legions.pricing import in_mana
from rules.engine.legions.stats import MISSILE_STATS, STATS
from rules.engine.messages import Message, Text, all_of, joined, plural
from rules.engine.roster import with_aside

GEAR = ("armour", "weapons", "traits", "items")  # the fields of a design that list keys


class Upgrade(NamedTuple):
    """`field` is one of OFFERED, or else "stats", "mage_level", "mana" or "stands", which have an `amount`."""

    field: str
    key: str = ""
    amount: int = 0


def gear_of(design: Design) -> list[Upgrade]:
    return [Upgrade(field, key) for field in GEAR for key in getattr(design, field)]


def in_stands(count: int) -> Message:
    return plural("%(count)s stand", "%(count)s stands", count)


class Menu:
    """One troop type's upgrades. Its methods trust the design to be of that troop type, however changed."""

    def __init__(self, troop: TroopType, catalogue: Catalogue) -> None:
        self.troop = troop
        self.catalogue = catalogue

    # What is on offer

    def offers(self) -> list[Upgrade]:
        """Less those that the troop type has already. Mana, scrolls and its size are not among them."""
        offered = self.troop.upgrades
        found = [Upgrade(field, key) for field in OFFERED for key in getattr(offered, field)]
        for stat, most_steps in offered.stats.items():
            found += [Upgrade("stats", stat, amount=steps) for steps in range(1, most_steps + 1)]
        if self.troop.mage and offered.mage_level:
            higher_levels = range(self.troop.mage.level + 1, offered.mage_level + 1)
            found += [Upgrade("mage_level", amount=level) for level in higher_levels]
        return [upgrade for upgrade in found if self.fits(upgrade)]

    def fits(self, upgrade: Upgrade) -> bool:
        if upgrade.field == "stats":
            stat = STATS[upgrade.key]
            return stat.lowest <= self.stat_value(upgrade) <= stat.highest
        if upgrade.field == "realms" and not self.troop.mage:
            return False
        return not self.has(self.troop, upgrade)

    def stat_value(self, upgrade: Upgrade) -> int:
        of_race = self.catalogue.races[self.troop.race].line[upgrade.key]
        usual = self.troop.stats.get(upgrade.key, of_race)
        return usual - upgrade.amount if STATS[upgrade.key].is_roll else usual + upgrade.amount

    def entry(self, upgrade: Upgrade) -> Entry | None:
        if upgrade.field not in OFFERED:
            return None
        found = self._looked_up(upgrade)
        return found.trait if isinstance(found, Grade) else found

    def _looked_up(self, upgrade: Upgrade) -> Entry | Grade:
        section: dict[str, Entry | Grade] = getattr(self.catalogue, OFFERED[upgrade.field])
        return section[upgrade.key]

    # Names

    def label(self, upgrade: Upgrade) -> Text:
        match upgrade.field:
            case "realms":
                return Message("Realm of %(realm)s", realm=self._looked_up(upgrade).name)
            case "stats" if STATS[upgrade.key].is_roll:
                return f"{STATS[upgrade.key].short} {self.stat_value(upgrade)}+"
            case "stats":
                return f"+{upgrade.amount} {STATS[upgrade.key].short}"
            case "mage_level":
                return Message("Level %(level)s", level=upgrade.amount)
            case "mana":
                return in_mana(upgrade.amount)
            case "stands":
                return in_stands(upgrade.amount)
        return self._looked_up(upgrade).name

    def long_label(self, upgrade: Upgrade) -> Text:
        """With what it replaces, and what it needs."""
        replaced = self.replaced_by(upgrade)
        remarks = [Message("for %(replaced)s", replaced=all_of(replaced))] if replaced else []
        needed = self.needed_for(upgrade)
        if self._is_barding(upgrade) and not self.troop.mount:
            remarks.append(Message("with a mount"))
        elif needed and upgrade.field == "stats":
            remarks.append(Message("with a missile weapon"))
        elif needed:
            remarks.append(Message("with %(weapon)s", weapon=self.label(needed)))
        return with_aside(self.label(upgrade), joined(", ", remarks))

    def replaced_by(self, upgrade: Upgrade) -> list[Text]:
        """The names of what the troop type gives up for it."""
        troop = self.troop
        if upgrade.field == "realms":
            kept = self.take(troop, upgrade).known_realms
            return [self.catalogue.realms[key].name for key in troop.known_realms if key not in kept]
        if upgrade.field == "mounts" and troop.mount:
            return [self.catalogue.mounts[troop.mount].name]
        return [self.label(choice) for choice in self.displaced(upgrade)]

    def needed_for(self, upgrade: Upgrade) -> Upgrade | None:
        """The first upgrade on offer that it is of no use without, if the troop type lacks such a thing."""
        troop = self.troop
        if self._is_barding(upgrade):
            return Upgrade("mounts", troop.upgrades.mounts[0]) if troop.upgrades.mounts and not troop.mount else None
        if upgrade.field == "stats" and upgrade.key in MISSILE_STATS:
            return self._weapon_needed(lambda weapon: isinstance(weapon, MissileWeapon))
        if upgrade == Upgrade("traits", "phalanx"):
            return self._weapon_needed(lambda weapon: isinstance(weapon, MeleeWeapon) and weapon.braces)
        return None

    def _is_barding(self, upgrade: Upgrade) -> bool:
        return upgrade.field == "armour" and self.catalogue.armour[upgrade.key].slot == "barding"

    def _weapon_needed(self, will_do: Callable[[Weapon], bool]) -> Upgrade | None:
        weapons = self.catalogue.weapons
        if any(will_do(weapons[key]) for key in self.troop.weapons):
            return None
        return next((Upgrade("weapons", key) for key in self.troop.upgrades.weapons if will_do(weapons[key])), None)

    # Taking and dropping

    def has(self, design: Design, upgrade: Upgrade) -> bool:
        match upgrade.field:
            case "mounts":
                return design.mount == upgrade.key
            case "stats":
                return design.stats.get(upgrade.key) == self.stat_value(upgrade)
            case "stands":
                return design.stands == upgrade.amount
            case "realms":
                return upgrade.key in design.known_realms
            case "mage_level":
                return design.mage is not None and design.mage.level == upgrade.amount
            case "mana":
                return design.mage is not None and design.mage.mana == upgrade.amount
        return upgrade.key in getattr(design, upgrade.field)

    def take(self, design: Design, upgrade: Upgrade) -> Design:
        """It takes the place of whatever it cannot go with: a Great Weapon of the Shield, a Longbow of the Bow."""
        match upgrade.field:
            case "mounts":
                return _with(design, mount=upgrade.key)
            case "stats":
                return _with(design, stats={**design.stats, upgrade.key: self.stat_value(upgrade)})
            case "stands":
                return _with(design, stands=upgrade.amount, kind="multi")
            case "realms":
                return _with_magic(design, realms=self._realms_with(design, upgrade.key))
            case "mage_level":
                return _with_magic(design, level=upgrade.amount)
            case "mana":
                return _with_magic(design, mana=upgrade.amount)
        return self._take_gear(design, upgrade)

    def _realms_with(self, design: Design, new: str) -> tuple[str, ...]:
        """A mage knows two realms of one plane, so at most one of the old ones stays."""
        realms = self.catalogue.realms
        same_plane = [key for key in design.known_realms if key != new and realms[key].plane == realms[new].plane]
        return (*same_plane[:1], new)

    def _take_gear(self, design: Design, upgrade: Upgrade) -> Design:
        for rival in self._rivals(design, upgrade):
            design = self.drop(design, rival)
        # Dropping a rival gives back what it had pushed out, and that can be a rival too.
        rivals = self._rivals(design, upgrade)
        kept = [choice for choice in gear_of(design) if choice != upgrade and choice not in rivals]
        return _with_gear(design, [*kept, upgrade])

    def drop(self, design: Design, upgrade: Upgrade) -> Design:
        """Whatever of the troop type's it had pushed out comes back."""
        troop = self.troop
        if upgrade.field in GEAR:
            return self._drop_gear(design, upgrade)
        match upgrade.field:
            case "mounts":
                return _with(design, mount=troop.mount)
            case "stats" if upgrade.key in troop.stats:
                return _with(design, stats={**design.stats, upgrade.key: troop.stats[upgrade.key]})
            case "stats":
                return _with(design, stats={key: value for key, value in design.stats.items() if key != upgrade.key})
            case "stands":
                return _with(design, stands=troop.stands)
            case "realms" if troop.mage:
                return _with_magic(design, realms=troop.mage.realms)
            case "mage_level" if troop.mage:
                return _with_magic(design, level=troop.mage.level)
            case "mana" if troop.mage:
                return _with_magic(design, mana=troop.mage.mana)
        return design

    def _drop_gear(self, design: Design, upgrade: Upgrade) -> Design:
        gear = [choice for choice in gear_of(design) if choice != upgrade]
        filled = {place for choice in gear for place in self.places(choice)}
        for choice in self.displaced(upgrade):
            if choice not in gear and not filled & self.places(choice):
                gear.append(choice)
        return _with_gear(design, gear)

    def displaced(self, upgrade: Upgrade) -> list[Upgrade]:
        """The troop type's own gear that has to make way for an upgrade."""
        return self._rivals(self.troop, upgrade) if upgrade.field in GEAR else []

    def _rivals(self, design: Design, upgrade: Upgrade) -> list[Upgrade]:
        """The design's gear that takes up a place which the upgrade needs."""
        places = self.places(upgrade)
        return [choice for choice in gear_of(design) if places & self.places(choice)]

    def places(self, choice: Upgrade) -> set[str]:
        """What it takes up. Two upgrades that share a place replace each other. Realms have their own rule."""
        if choice.field == "realms":
            return set()
        if choice.field == "stats":
            return {f"stat {choice.key}"}
        if choice.field not in GEAR:
            return {choice.field}
        places = _places_taken_by(self._looked_up(choice))
        return places - {"hands"} if "many-arms" in self.troop.traits else places


def _with(design: Design, **fields: object) -> Design:
    """The values come from a valid design or its troop type, so they are not validated again."""
    return design.model_copy(update=fields)


def _with_magic(design: Design, **fields: object) -> Design:
    """One that is no mage stays as it is."""
    if design.mage is None:
        return design
    return _with(design, mage=design.mage.model_copy(update=fields))


def _with_gear(design: Design, gear: Iterable[Upgrade]) -> Design:
    keys: dict[str, tuple[str, ...]] = dict.fromkeys(GEAR, ())
    for choice in gear:
        keys[choice.field] += (choice.key,)
    return _with(design, **keys)


def _places_taken_by(entry: Entry | Grade) -> set[str]:
    """What it takes up, of which a stand has one."""
    match entry:
        case Grade():
            return {f"trait {entry.trait.key}"}
        case Armour(slot="shield"):
            return {"shield", "hands"}
        case Armour():
            return {entry.slot}
        case MeleeWeapon() if entry.paired or entry.two_handed:
            return {"hands"}
        case MeleeWeapon(braces=True):
            return {"pole"}
        case MissileWeapon():
            return {"missile"}
        case WarMachine():
            return {"breath" if entry.breath else "machine"}
        case Item() if entry.kind not in ("potion", "arcane"):
            place = entry.slot or entry.kind
            in_hand = entry.kind in ("shield", "staff") or entry.two_handed
            return {place, "hands"} if in_hand else {place}
    return set()
