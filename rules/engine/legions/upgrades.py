"""A troop type's upgrades: which are on offer, and what taking or dropping one does to a unit."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import OFFERED, Design, TroopType
from rules.engine.legions.entries import Armour, Entry, Grade, Item, MeleeWeapon, MissileWeapon, WarMachine
from rules.engine.legions.stats import STATS
from rules.engine.text import listed

GEAR = ("armour", "weapons", "traits", "items")


class Upgrade(NamedTuple):
    """`field` is one of OFFERED, or else "stats", "mage_level", "mana" or "stands", which have an `amount`."""

    field: str
    key: str = ""
    amount: int = 0


class Menu:
    """One troop type's upgrades. Its methods trust the design to be of that troop type, however changed."""

    def __init__(self, troop: TroopType, catalogue: Catalogue) -> None:
        self.troop, self.catalogue = troop, catalogue

    def offers(self) -> list[Upgrade]:
        """Less those that the troop type has already. Mana, scrolls and its size are not among them."""
        offered = self.troop.upgrades
        found = [Upgrade(field, key) for field in OFFERED for key in getattr(offered, field)]
        found += [Upgrade("stats", key, n + 1) for key, steps in offered.stats.items() for n in range(steps)]
        if self.troop.mage and offered.mage_level:
            found += [Upgrade("mage_level", "", n + 1) for n in range(self.troop.mage.level, offered.mage_level)]
        return [upgrade for upgrade in found if self.fits(upgrade)]

    def fits(self, upgrade: Upgrade) -> bool:
        if upgrade.field == "stats":
            return STATS[upgrade.key].lowest <= self.stat_value(upgrade) <= STATS[upgrade.key].highest
        return not self.has(self.troop, upgrade) and (upgrade.field != "realms" or bool(self.troop.mage))

    def stat_value(self, upgrade: Upgrade) -> int:
        usual = self.troop.stats.get(upgrade.key, self.catalogue.races[self.troop.race].line[upgrade.key])
        return usual - upgrade.amount if STATS[upgrade.key].is_roll else usual + upgrade.amount

    def entry(self, upgrade: Upgrade) -> Entry | None:
        found = getattr(self.catalogue, OFFERED[upgrade.field])[upgrade.key] if upgrade.field in OFFERED else None
        return found.trait if isinstance(found, Grade) else found

    def label(self, upgrade: Upgrade) -> str:
        field, key, amount = upgrade
        if field in OFFERED:
            name = str(getattr(self.catalogue, OFFERED[field])[key].name)
            return f"Realm of {name}" if field == "realms" else name
        if field == "stats":
            return f"Ms {self.stat_value(upgrade)}+" if STATS[key].is_roll else f"+{amount} {STATS[key].short}"
        return {"mage_level": f"Level {amount}", "mana": f"{amount} mana", "stands": f"{amount} stands"}[field]

    def has(self, design: Design, upgrade: Upgrade) -> bool:
        field, key, amount = upgrade
        match field:
            case "mounts":
                return design.mount == key
            case "stats":
                return design.stats.get(key) == self.stat_value(upgrade)
            case "stands":
                return design.stands == amount
            case "realms":
                return bool(design.mage and key in design.mage.realms)
            case "mage_level" | "mana":
                return bool(design.mage and getattr(design.mage, field.removeprefix("mage_")) == amount)
        return key in getattr(design, field)

    def take(self, design: Design, upgrade: Upgrade) -> Design:
        """It takes the place of whatever it cannot go with: a Great Weapon of the Shield, a Longbow of the Bow."""
        field, key, amount = upgrade
        changes: dict[str, Any] = {}
        if field in GEAR:
            places = self._places(field, key)
            for rival in [Upgrade(f, k) for f in GEAR for k in getattr(design, f) if places & self._places(f, k)]:
                design = self.drop(design, rival)  # which gives back what the rival had pushed out
            changes = {f: tuple(k for k in getattr(design, f) if not places & self._places(f, k)) for f in GEAR}
            changes[field] = (*(held for held in changes[field] if held != key), key)
        elif field == "mounts":
            changes = {"mount": key}
        elif field == "stats":
            changes = {"stats": {**design.stats, key: self.stat_value(upgrade)}}
        elif field == "stands":
            changes = {"stands": amount, "kind": "multi"}
        elif mage := design.mage:
            realms = self.catalogue.realms
            if field == "realms":
                kept = [held for held in mage.realms if held != key and realms[held].plane == realms[key].plane]
                changes = {"mage": mage.model_copy(update={"realms": (*kept[:1], key)})}
            else:
                changes = {"mage": mage.model_copy(update={field.removeprefix("mage_"): amount})}
        return design.model_copy(update=changes)

    def drop(self, design: Design, upgrade: Upgrade) -> Design:
        """Whatever of the troop type's it had pushed out comes back."""
        (field, key, _), troop = upgrade, self.troop
        changes: dict[str, Any] = {}
        if field in GEAR:
            changes = {f: tuple(k for k in getattr(design, f) if (f, k) != (field, key)) for f in GEAR}
            filled = {place for f in GEAR for k in changes[f] for place in self._places(f, k)}
            for f, k in self.displaced(upgrade):
                if k not in changes[f] and not filled & self._places(f, k):
                    changes[f] += (k,)
        elif field == "mounts":
            changes = {"mount": troop.mount}
        elif field == "stats":
            own = {**design.stats, key: troop.stats.get(key)}
            changes = {"stats": {stat: value for stat, value in own.items() if value is not None}}
        elif field == "stands":
            changes = {"stands": troop.stands}
        elif design.mage and troop.mage:
            part = field.removeprefix("mage_")
            changes = {"mage": design.mage.model_copy(update={part: getattr(troop.mage, part)})}
        return design.model_copy(update=changes)

    def displaced(self, upgrade: Upgrade) -> Iterator[tuple[str, str]]:
        """The troop type's own gear that has to make way for an upgrade."""
        places = self._places(upgrade.field, upgrade.key) if upgrade.field in GEAR else set()
        return ((f, k) for f in GEAR for k in getattr(self.troop, f) if places & self._places(f, k))

    def long_label(self, upgrade: Upgrade) -> str:
        """With what it replaces."""
        names = [self.label(Upgrade(*choice)) for choice in self.displaced(upgrade)]
        if upgrade.field == "realms" and (before := self.troop.mage) and (after := self.take(self.troop, upgrade).mage):
            names = [self.catalogue.realms[key].name for key in before.realms if key not in after.realms]
        return self.label(upgrade) + (f" (for {listed(names)})" if names else "")

    def _places(self, field: str, key: str) -> set[str]:
        places = _places(getattr(self.catalogue, OFFERED[field])[key])
        return places - {"hands"} if "many-arms" in self.troop.traits else places


def _places(entry: object) -> set[str]:
    """What it takes up, of which a stand has one."""
    match entry:
        case Grade():
            return {f"trait {entry.trait.key}"}
        case Armour():
            return {entry.slot, "hands"} if entry.slot == "shield" else {entry.slot}
        case MeleeWeapon():
            return {"hands"} if entry.paired or entry.two_handed else {"pole"} if entry.braces else set()
        case MissileWeapon():
            return {"missile"}
        case WarMachine():
            return {"breath" if entry.breath else "machine"}
        case Item() if entry.kind not in ("potion", "arcane"):
            in_hand = entry.kind in ("shield", "staff") or entry.two_handed
            return {entry.slot or entry.kind, "hands"} if in_hand else {entry.slot or entry.kind}
    return set()
