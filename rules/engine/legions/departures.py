"""Where a unit differs from the troop type that it began as, in ways that its book did not offer."""

from collections import Counter
from collections.abc import Iterator

from rules.engine.legions.design import HAND_WEAPON, Design, TroopType
from rules.engine.legions.legality import MOST_REALMS
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import in_mana
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade, gear_of, in_stands
from rules.engine.messages import Message, Text, all_of, alphabetical


def departures(stand: Stand) -> tuple[Text, ...]:
    """A sentence for each."""
    design = stand.design
    if not design.from_list:
        return ()
    menu = Menu(design.from_list.troop_type, stand.catalogue)
    taken = [upgrade for upgrade in menu.offers() if menu.has(design, upgrade)]
    found = [
        *_other_profile(stand, menu.troop),
        *_other_stats(stand, menu.troop, taken),
        *_other_magic(design, menu.troop, taken),
    ]
    added = alphabetical(_not_offered(design, menu, taken))
    if added:
        found.append(Message("Not on offer: %(choices)s.", choices=all_of(added)))
    dropped = alphabetical(_dropped(design, menu, taken))
    if dropped:
        found.append(Message("Lacks %(choices)s.", choices=all_of(dropped)))
    found += _kept_though_replaced(design, menu, taken)
    return tuple(found)


def size_text(troop: TroopType) -> Text:
    if troop.kind == "single":
        return Message("a single stand")
    if troop.kind == "character":
        return Message("a character")
    sizes = troop.allowed_stands
    if len(sizes) == 1:
        return in_stands(sizes[0])
    return Message("%(fewer)s or %(more)s stands", fewer=sizes[0], more=sizes[1])


def _instead_of(found: Text, listed: Text) -> Message:
    return Message("%(found)s, not %(listed)s.", found=found, listed=listed)


def _other_profile(stand: Stand, troop: TroopType) -> Iterator[Message]:
    design = stand.design
    if design.category != troop.category:
        yield _instead_of(SHARES[design.category].label, SHARES[troop.category].label)
    if design.race != troop.race:
        yield _instead_of(stand.race.name, stand.catalogue.races[troop.race].name)
    if design.kind != troop.kind or design.stands not in troop.allowed_stands:
        yield Message("The book has it as %(size)s.", size=size_text(troop))
    elif design.base != troop.base:
        yield Message("A %(found)s mm base, not %(listed)s mm.", found=str(design.base), listed=str(troop.base))


def _other_stats(stand: Stand, troop: TroopType, taken: list[Upgrade]) -> Iterator[Message]:
    """Own values alone are compared: a change of race or mount is named by itself."""
    with_listed_stats = stand.design.model_copy(update={"stats": troop.stats})
    listed = build_stand(with_listed_stats, stand.catalogue, stand.lift_caps).line
    upgraded = {upgrade.key for upgrade in taken if upgrade.field == "stats"}
    for key, value in stand.line.items():
        if value != listed[key] and key not in upgraded:
            stat = STATS[key]
            yield _instead_of(f"{stat.short} {stat.show(value)}", stat.show(listed[key]))


def _other_magic(design: Design, troop: TroopType, taken: list[Upgrade]) -> Iterator[Message]:
    if not design.mage or not troop.mage:
        return
    level = design.mage.level
    if level != troop.mage.level and Upgrade("mage_level", amount=level) not in taken:
        yield _instead_of(Message("Level %(level)s", level=level), str(troop.mage.level))
    is_more_mana_on_offer = troop.upgrades.mana and design.mage.mana > troop.mage.mana
    if design.mage.mana != troop.mage.mana and not is_more_mana_on_offer:
        yield _instead_of(in_mana(design.mage.mana), str(troop.mage.mana))


def _not_offered(design: Design, menu: Menu, taken: list[Upgrade]) -> Iterator[Text]:
    troop = menu.troop
    held = [choice for choice in gear_of(design) if choice.key != HAND_WEAPON]
    if design.mount:
        held.append(Upgrade("mounts", design.mount))
    if troop.mage:
        held += [Upgrade("realms", key) for key in design.known_realms]
    for choice, count in Counter(held).items():
        if choice not in taken and not menu.has(troop, choice):
            yield menu.label(choice)
        elif choice.field == "items" and count > max(1, troop.items.count(choice.key)):
            yield Message("another %(item)s", item=menu.label(choice))

    if design.mage and not troop.mage:
        yield Message("magic")
    if Counter(design.scrolls) - Counter(troop.scrolls) and not troop.upgrades.scrolls:
        yield Message("scrolls")
    yield from (extra.name for extra in design.extras if extra not in troop.extras)


def _dropped(design: Design, menu: Menu, taken: list[Upgrade]) -> Iterator[Text]:
    troop = menu.troop
    made_way = {choice for upgrade in taken for choice in menu.displaced(upgrade)}
    expected = [choice for choice in gear_of(troop) if choice.key != HAND_WEAPON and choice not in made_way]
    if troop.mount and not design.mount:
        expected.append(Upgrade("mounts", troop.mount))
    if design.mage:
        expected += [Upgrade("realms", key) for key in _realms_to_keep(design, menu, taken)]
    yield from (menu.label(choice) for choice in expected if not menu.has(design, choice))

    if troop.mage and not design.mage:
        yield Message("its magic")
    if Counter(troop.scrolls) - Counter(design.scrolls) and not troop.upgrades.scrolls:
        yield Message("its scrolls")
    yield from (extra.name for extra in troop.extras if extra not in design.extras)


def _realms_to_keep(design: Design, menu: Menu, taken: list[Upgrade]) -> tuple[str, ...]:
    """A realm on offer can take the place of any one of the book's, and one of another plane the place of both."""
    realms = menu.catalogue.realms
    listed = menu.troop.known_realms
    if not any(upgrade.field == "realms" for upgrade in taken):
        return listed
    if len(design.known_realms) >= MOST_REALMS:
        return ()
    planes = {realms[key].plane for key in design.known_realms}
    return tuple(key for key in listed if realms[key].plane in planes)[:1]


def _kept_though_replaced(design: Design, menu: Menu, taken: list[Upgrade]) -> Iterator[Message]:
    """Such as both crossbows, where the heavy one is offered for the light. Two upgrades can want one place too."""
    gear = [upgrade for upgrade in taken if upgrade.field in GEAR]
    for place, upgrade in enumerate(gear):
        rivals = [other for other in gear[:place] if menu.places(other) & menu.places(upgrade)]
        kept = [menu.label(choice) for choice in (*menu.displaced(upgrade), *rivals) if menu.has(design, choice)]
        if kept:
            yield Message("Keeps %(kept)s, which %(upgrade)s replaces.", kept=all_of(kept), upgrade=menu.label(upgrade))
