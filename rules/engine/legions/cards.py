"""One priced unit as a Card: its stat line in the book's layout, its gear and the rules that it uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.engine.legions.advice import unit_advice
from rules.engine.legions.departures import departures
from rules.engine.legions.design import HAND_WEAPON
from rules.engine.legions.entries import Entry, Grade
from rules.engine.legions.legality import unit_problems
from rules.engine.legions.pricing import carried_price, scroll_name, stand_price, unit_price
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.roster import Card, Term, Track
from rules.engine.text import listed

AnyEntry = TypeVar("AnyEntry", bound=Entry)

HOUSE_EXTRAS = "Extras"
HOUSE_CUSTOM = "Custom entries"
HOUSE_EDITED = "Changed from the book"
HOUSE_ITEMS = "Suggested item prices"


def unit_card(stand: Stand) -> Card:
    design, departed = stand.design, departures(stand)
    return Card(
        name=stand.name,
        category=design.category,
        copies=design.copies,
        points=unit_price(stand),
        pieces=design.stands,
        subtitle=_subtitle(stand),
        price_note=_price_note(stand),
        stats=printed_line(stand),
        gear=_gear(stand),
        summary=_summary(stand),
        details=(*_details(stand), *_origin(stand, departed)),
        glossary=_glossary(stand),
        house_rules=_house_rules(stand),
        problems=unit_problems(stand),
        advice=unit_advice(stand),
        notes=design.notes,
        tracks=_tracks(stand),
        spells=_spells(stand),
        answer={"points_per_stand": stand_price(stand), "stats": {key: stand.line.get(key) for key in STATS}},
        one_use=_one_use(stand),
        source=_source(stand),
        departures=departed,
    )


def printed_line(stand: Stand) -> tuple[Term, ...]:
    """Mv | Cs (A) | Ms (A) | Mt | Pr | Wd | TL (p. 3)."""
    line = stand.line
    other_moves = [text for key, text in (("flying", "(12 F)"), ("aquatic", "(6 A)")) if key in stand.traits]
    if stand.missiles:
        shooting = f"{line['missile_skill']}+ ({line['missile_attacks']})"
    else:
        shooting = "Special" if stand.machines else "- (-)"
    return (
        Term("Mv", " ".join([str(line["move"]), *other_moves])),
        Term("Cs (A)", f"{line['combat_skill']} ({line['attacks']})"),
        Term("Ms (A)", shooting),
        *(Term(STATS[key].short, str(line[key])) for key in ("might", "protection", "wounds", "leadership")),
    )


def _in_order(held: Iterable[AnyEntry], section: Mapping[str, Entry]) -> list[AnyEntry]:
    """In the catalogue's order, so that a card never depends on the order of clicks."""
    order = list(section)
    return sorted(held, key=lambda entry: order.index(entry.key))


def _traits(stand: Stand) -> list[Grade]:
    return sorted(stand.traits.values(), key=lambda grade: grade.name)


def _subtitle(stand: Stand) -> str:
    design = stand.design
    size = {"multi": f"{design.stands} stands", "single": "single stand", "character": "character"}[design.kind]
    parts = [stand.race.name, size]
    if design.kind == "character":
        parts.append(f"{design.base} mm base ({stand.target_size} target)")
    elif design.base != design.usual_base_width:
        parts.append(f"{design.base} mm base")
    return ", ".join(parts)


def _price_note(stand: Stand) -> str:
    stands, carried = stand.design.stands, carried_price(stand)
    if stands == 1 and not carried:
        return ""
    return (
        (f"{stands} × " if stands > 1 else "")
        + f"{stand_price(stand):,}"
        + (f" + {carried:,} in items" if carried else "")
    )


def _gear(stand: Stand) -> tuple[str, ...]:
    catalogue, design = stand.catalogue, stand.design
    gained = {catalogue.grades[key].trait.key for key in stand.trait_sources()}
    carried = [item.name for item in _in_order(stand.items, catalogue.items)]
    carried += sorted(scroll_name(stand, scroll) for scroll in design.scrolls)
    return (
        *([stand.mount.name] if stand.mount else []),
        *(weapon.name for weapon in _in_order(stand.weapons, catalogue.weapons)),
        *(piece.name for piece in _in_order(stand.armour, catalogue.armour)),
        *(grade.name for grade in _traits(stand) if grade.trait.key in gained),
        *([_mage(stand)] if design.mage else []),
        *(name if count == 1 else f"{name} × {count}" for name, count in Counter(carried).items()),
        *(extra.name for extra in design.extras),
    )


def _mage(stand: Stand) -> str:
    mage = stand.design.mage
    assert mage
    realms = sorted(stand.catalogue.realms[key].name for key in mage.realms)
    return f"Level {mage.level} mage ({mage.mana} mana{'; ' + listed(realms) if realms else ''})"


def _summary(stand: Stand) -> str:
    everyone_has = stand.catalogue.weapons[HAND_WEAPON].name
    return ", ".join(name for name in _gear(stand) if name != everyone_has) or _subtitle(stand)


def _details(stand: Stand) -> tuple[Term, ...]:
    shooting = _in_order([*stand.missiles, *stand.machines], stand.catalogue.weapons)
    details = [Term(weapon.name, weapon.reminder) for weapon in shooting]
    for extra in stand.design.extras:
        details.append(Term(extra.name, f"{extra.points:,} points a stand. {extra.text}".strip()))
    return tuple(details)


def _source(stand: Stand) -> str:
    origin = stand.design.from_list
    return f"{origin.list} ({'a starter list' if origin.starter else 'made by a player'})" if origin else ""


def _origin(stand: Stand, departed: tuple[str, ...]) -> list[Term]:
    origin = stand.design.from_list
    terms = [Term("Troop type", origin.troop_type.name)] if origin and origin.troop_type.name != stand.name else []
    return [*terms, Term("Departs from its list", " ".join(departed))] if departed else terms


def _tracks(stand: Stand) -> tuple[Track, ...]:
    total, mage = stand.total_wounds, stand.design.mage
    wounds = Track("Wounds", total, None if stand.unsteady_at is None else total - stand.unsteady_at)
    return (wounds, Track("Mana", mage.mana)) if mage and mage.mana else (wounds,)


def _one_use(stand: Stand) -> tuple[str, ...]:
    potions = [item.name for item in stand.items if item.kind == "potion"]
    return tuple(sorted([*potions, *(scroll_name(stand, scroll) for scroll in stand.design.scrolls)]))


def _spells(stand: Stand) -> tuple[Term, ...]:
    catalogue, mage = stand.catalogue, stand.design.mage
    realms = _in_order((catalogue.realms[key] for key in (mage.realms if mage else ())), catalogue.realms)
    return tuple(
        Term(f"{realm.name} {spell.level}, {spell.name}, {spell.cast_on}+", spell.summary)
        for realm in realms
        for spell in catalogue.spells_of(realm.key)
    )


def _glossary(stand: Stand) -> tuple[Term, ...]:
    melee = [weapon for weapon in stand.melee if weapon.key != HAND_WEAPON]
    mount = [stand.mount] if stand.mount else []
    explained = [stand.race, *mount, *stand.armour, *melee, *stand.items]
    terms = {Term(entry.name, entry.summary) for entry in explained if entry.summary}
    terms |= {Term(grade.name, grade.trait.summary) for grade in stand.traits.values() if grade.trait.summary}
    for scroll in stand.design.scrolls:
        spells = stand.catalogue.spells_of(scroll.realm, scroll.level)
        casts = f"Once, {scroll.level}D6 for {4 * scroll.level}+."
        terms.add(Term(scroll_name(stand, scroll), " ".join([casts, *(f"{s.name}: {s.summary}" for s in spells)])))
    return tuple(sorted(terms, key=lambda term: (term.label, term.text)))


def _house_rules(stand: Stand) -> tuple[Term, ...]:
    design, catalogue = stand.design, stand.catalogue
    realms = [catalogue.realms[key] for group, key in design.chosen() if group == "realms"]
    spells = [spell for key in (design.mage.realms if design.mage else ()) for spell in catalogue.spells_of(key)]
    mount = [stand.mount] if stand.mount else []
    traits = [grade.trait for grade in stand.traits.values()]
    used = [stand.race, *mount, *stand.armour, *stand.weapons, *traits, *stand.items, *realms, *spells]
    rules = {Term(HOUSE_EXTRAS, f"{extra.name} ({extra.points:,})") for extra in design.extras}
    rules |= {Term(HOUSE_CUSTOM, entry.name) for entry in used if entry.custom}
    rules |= {Term(HOUSE_EDITED, entry.name) for entry in used if entry.edited}
    rules |= {Term(HOUSE_ITEMS, item.name) for item in stand.items if not item.custom and not item.edited}
    rules |= {Term(HOUSE_ITEMS, scroll_name(stand, scroll)) for scroll in design.scrolls}
    return tuple(sorted(rules, key=lambda term: (term.label, term.text)))
