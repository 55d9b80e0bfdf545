"""An invention in full, so that whoever reads a roster needs no book."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import (
    ARMOUR_SLOTS,
    ITEM_KINDS,
    SECTION_OF,
    Armour,
    Entry,
    Item,
    Race,
    Realm,
    Spell,
    Trait,
    WarMachine,
    Weapon,
)
from rules.engine.legions.pricing import race_price
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, all_of, joined, plural, with_full_stop
from rules.engine.roster import Term, in_points, labelled, with_aside

KINDS = {
    "races": Message("race"),
    "mounts": Message("mount"),
    "armour": Message("armour"),
    "melee_weapons": Message("melee weapon"),
    "missile_weapons": Message("missile weapon"),
    "war_machines": Message("war machine"),
    "traits": Message("trait"),
    "items": Message("magic item"),
    "realms": Message("realm"),
    "spells": Message("spell"),
}


def invention_terms(entries: Iterable[Entry], catalogue: Catalogue) -> tuple[Term, ...]:
    """For those that are invented. An invented realm's term has its spells."""
    return tuple(
        dict.fromkeys(
            _cached(catalogue, SECTION_OF[type(entry)], entry.key)
            for entry in entries
            if entry.invented and not (isinstance(entry, Spell) and catalogue.realms[entry.realm].invented)
        )
    )


@lru_cache(maxsize=512)  # many units can have one invention
def _cached(catalogue: Catalogue, section: str, key: str) -> Term:
    return describe(getattr(catalogue, section)[key], catalogue)


def describe(entry: Entry, catalogue: Catalogue) -> Term:
    text = joined(" ", [*_before(entry, catalogue), entry.reminder, *_after(entry, catalogue)])
    return Term(with_aside(entry.name, kind_of(entry)), text)


def kind_of(entry: Entry) -> Text:
    if isinstance(entry, WarMachine) and entry.breath:
        return Message("breath weapon")
    return ARMOUR_SLOTS[entry.slot] if isinstance(entry, Armour) else KINDS[SECTION_OF[type(entry)]]


def a_stand(points: int) -> Message:
    return plural("%(count)s point a stand.", "%(count)s points a stand.", points)


def _before(entry: Entry, catalogue: Catalogue) -> Iterator[Text]:
    """What its own reminder leaves to the stat line or to the reference."""
    match entry:
        case Race():
            yield ", ".join(f"{stat.short} {stat.show(entry.line[key])}" for key, stat in STATS.items()) + "."
            yield _bringing(entry.traits, catalogue)
        case Trait():
            yield _bringing(entry.includes, catalogue)
        case Item():
            yield with_full_stop(ITEM_KINDS[entry.kind])
            yield from _item_figures(entry, catalogue)
        case Realm():
            yield Message("Plane: %(plane)s.", plane=entry.plane)
        case Spell():
            yield f"{catalogue.realms[entry.realm].name} {entry.level}, {entry.cast_on}+."


def _after(entry: Entry, catalogue: Catalogue) -> Iterator[Text]:
    """Its price, or a realm's spells."""
    match entry:
        case Race():
            yield a_stand(race_price(entry, catalogue))
        case Weapon():
            yield a_stand(entry.price)
        case Trait() if entry.levels:
            yield from (labelled(grade.name, a_stand(grade.points)) for grade in entry.grades)
        case Trait():
            yield a_stand(entry.points)
        case Item():
            yield with_full_stop(in_points(entry.points))
        case Realm():
            for spell in catalogue.spells_of(entry.key):
                yield labelled(f"{spell.level}. {spell.name}, {spell.cast_on}+", spell.reminder)


def _bringing(grades: tuple[str, ...], catalogue: Catalogue) -> Text:
    if not grades:
        return ""
    return Message("Comes with %(traits)s.", traits=all_of(catalogue.grades[key].name for key in grades))


def _item_figures(item: Item, catalogue: Catalogue) -> Iterator[Text]:
    if item.protection:
        yield f"+{item.protection} Pr."
    yield _bringing(item.traits, catalogue)
    if item.mage_levels:
        yield plural("Its mage is %(count)s level higher.", "Its mage is %(count)s levels higher.", item.mage_levels)
    if item.for_mages:
        yield Message("Mages can use it.")
    if item.against_race:
        yield Message(
            "Against any %(race)s, +%(skill)s Cs and +%(bonus)s to wound.",
            race=catalogue.races[item.against_race].name,
            skill=item.against_combat_skill or item.combat_skill,
            bonus=item.against_to_wound,
        )
