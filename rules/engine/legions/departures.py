"""Where a unit differs from the troop type that it began as, in ways that its list did not offer."""

from collections import Counter
from collections.abc import Iterator

from rules.engine.legions.design import HAND_WEAPON, TroopType
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade
from rules.engine.text import listed


def departures(stand: Stand) -> tuple[str, ...]:
    if not stand.design.from_list:
        return ()
    menu = Menu(stand.design.from_list.troop_type, stand.catalogue)
    taken = [upgrade for upgrade in menu.offers() if menu.has(stand.design, upgrade)]
    found = list(_differences(stand, menu, taken))
    if added := sorted(_not_offered(stand, menu, taken)):
        found.append(f"Not on offer: {listed(added)}.")
    if dropped := sorted(_dropped(stand, menu, taken)):
        found.append(f"Lacks {listed(dropped)}.")
    return tuple(found)


def size_text(troop: TroopType) -> str:
    if troop.kind == "multi":
        return f"{listed(map(str, troop.allowed_stands), 'or')} stands"
    return "a single stand" if troop.kind == "single" else "a character"


def _differences(stand: Stand, menu: Menu, taken: list[Upgrade]) -> Iterator[str]:
    design, troop = stand.design, menu.troop
    if design.category != troop.category:
        yield f"{SHARES[design.category].label}, not {SHARES[troop.category].label}."
    if design.race != troop.race:
        yield f"{stand.race.name}, not {stand.catalogue.races[troop.race].name}."
    if design.kind != troop.kind or design.stands not in troop.allowed_stands:
        yield f"The list has it as {size_text(troop)}."
    elif design.base != troop.base:
        yield f"A {design.base} mm base, not {troop.base} mm."
    # Own values alone are compared: a change of race or mount is named by itself.
    usual = build_stand(design.model_copy(update={"stats": troop.stats}), stand.catalogue, stand.lift_caps)
    for key, value in stand.line.items():
        if value != usual.line[key] and not any(upgrade[:2] == ("stats", key) for upgrade in taken):
            yield f"{STATS[key].short} {STATS[key].show(value)}, not {STATS[key].show(usual.line[key])}."
    if design.mage and troop.mage:
        if design.mage.level != troop.mage.level and Upgrade("mage_level", "", design.mage.level) not in taken:
            yield f"Level {design.mage.level}, not {troop.mage.level}."
        if design.mage.mana != troop.mage.mana and not troop.upgrades.mana:
            yield f"{design.mage.mana} mana, not {troop.mage.mana}."


def _not_offered(stand: Stand, menu: Menu, taken: list[Upgrade]) -> Iterator[str]:
    design, troop = stand.design, menu.troop
    held = [Upgrade(field, key) for field in GEAR for key in getattr(design, field) if key != HAND_WEAPON]
    held += [Upgrade("mounts", design.mount)] if design.mount else []
    held += [Upgrade("realms", key) for key in design.mage.realms] if design.mage and troop.mage else []
    for choice, count in Counter(held).items():
        if choice not in taken and not menu.has(troop, choice):
            yield menu.label(choice)
        elif choice.field == "items" and count > max(1, troop.items.count(choice.key)):
            yield f"another {menu.label(choice)}"
    if design.mage and not troop.mage:
        yield "magic"
    if Counter(design.scrolls) - Counter(troop.scrolls) and not troop.upgrades.scrolls:
        yield "scrolls"
    yield from (extra.name for extra in design.extras if extra not in troop.extras)


def _dropped(stand: Stand, menu: Menu, taken: list[Upgrade]) -> Iterator[str]:
    design, troop = stand.design, menu.troop
    made_way = {choice for upgrade in taken for choice in menu.displaced(upgrade)}
    own = [Upgrade(f, k) for f in GEAR for k in getattr(troop, f) if k != HAND_WEAPON and (f, k) not in made_way]
    own += [Upgrade("mounts", troop.mount)] if troop.mount and not design.mount else []
    if design.mage and troop.mage and not any(upgrade.field == "realms" for upgrade in taken):
        own += [Upgrade("realms", key) for key in troop.mage.realms]
    yield from (menu.label(choice) for choice in own if not menu.has(design, choice))
    if troop.mage and not design.mage:
        yield "its magic"
    if Counter(troop.scrolls) - Counter(design.scrolls) and not troop.upgrades.scrolls:
        yield "its scrolls"
    yield from (extra.name for extra in troop.extras if extra not in design.extras)
