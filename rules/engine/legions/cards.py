"""One priced unit as a Card: its stat line in the book's layout, its gear and the rules that it uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.engine.book_checks import with_origin
from rules.engine.legions.advice import unit_advice
from rules.engine.legions.departures import departures
from rules.engine.legions.design import HAND_WEAPON, Mage, Scroll
from rules.engine.legions.entries import DURATIONS, Entry, Grade, Item, Spell
from rules.engine.legions.homebrew.describing import a_stand, invention_terms
from rules.engine.legions.legality import as_problems
from rules.engine.legions.looks import unit_icon
from rules.engine.legions.pack_rules import all_breaches
from rules.engine.legions.pricing import carried_price, in_mana, scroll_name, stand_price, unit_price
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.legions.upgrades import in_stands
from rules.engine.messages import Message, Text, all_of, alphabetical, figure, in_english, joined, with_semicolons
from rules.engine.roster import Card, Term, Track, in_order, labelled, with_aside

EntryT = TypeVar("EntryT", bound=Entry)

# The kinds of house rule that a unit can bring to its roster.
HOUSE_EXTRAS = Message("Extras")
HOUSE_CUSTOM = Message("Custom entries")
HOUSE_INVENTED = Message("Player's own inventions")
HOUSE_EDITED = Message("Changed from the book")
HOUSE_ITEMS = Message("Suggested item prices")

_TARGET_SIZES = {"small": Message("small target"), "medium": Message("medium target"), "large": Message("large target")}


def unit_card(stand: Stand) -> Card:
    design = stand.design
    used = _entries_used(stand)
    card = Card(
        name=stand.name,
        category=design.category,
        copies=design.copies,
        points=unit_price(stand),
        pieces=design.stands,
        subtitle=subtitle(stand),
        price_note=_price_note(stand),
        stats=printed_line(stand),
        gear=_gear(stand),
        summary=joined(", ", _gear(stand, leaving_out=HAND_WEAPON)) or subtitle(stand),
        details=tuple(_details(stand)),
        glossary=_glossary(stand),
        house_rules=_house_rules(stand, used),
        problems=as_problems(all_breaches(stand)),
        advice=unit_advice(stand),
        notes=design.notes,
        icon=design.icon or unit_icon(stand),
        tracks=_tracks(stand),
        spells=_spell_terms(stand),
        answer={"points_per_stand": stand_price(stand), "stats": {key: stand.line.get(key) for key in STATS}},
        one_use=tuple(name for name, _thing in one_use_things(stand)),
        inventions=invention_terms(used, stand.catalogue),
    )
    if design.from_list is None:
        return card
    stamps = {design.from_list.stamp, *(entry.stamp for entry in used if entry.invented)}
    return with_origin(card, design, departures(stand), is_checked=design.from_list.checked and len(stamps) == 1)


def printed_line(stand: Stand) -> tuple[Term, ...]:
    """Mv | Cs (A) | Ms (A) | Mt | Pr | Wd | TL (p. 3)."""
    line = stand.line
    return (
        Term("Mv", _moves(stand)),
        Term("Cs (A)", f"{line['combat_skill']} ({line['attacks']})"),
        Term("Ms (A)", _shooting(stand)),
        *(Term(STATS[key].short, str(line[key])) for key in ("might", "protection", "wounds", "leadership")),
    )


def _moves(stand: Stand) -> str:
    moves = [str(stand.line["move"])]
    if "flying" in stand.traits:
        moves.append("(12 F)")
    if "aquatic" in stand.traits:
        moves.append("(6 A)")
    return " ".join(moves)


def _shooting(stand: Stand) -> Text:
    if stand.missiles:
        return f"{stand.line['missile_skill']}+ ({stand.line['missile_attacks']})"
    return Message("Special") if stand.machines else "- (-)"


def subtitle(stand: Stand, stands: Text = "") -> Text:
    """Its race, size and base. A troop type that comes in two sizes gives its own `stands`."""
    design = stand.design
    base = Message("%(width)s mm base", width=str(design.base))
    if design.kind == "character":
        return joined(", ", [stand.race.name, Message("character"), with_aside(base, _TARGET_SIZES[stand.target_size])])
    parts: list[Text] = [stand.race.name]
    if design.kind == "single":
        parts.append(Message("single stand"))
    else:
        parts.append(stands or in_stands(design.stands))
    if design.base != design.usual_base_width:
        parts.append(base)
    return joined(", ", parts)


def _price_note(stand: Stand) -> Text:
    """How the unit's price is made up, unless it is simply that of its one stand."""
    stands = stand.design.stands
    for_stands = figure(stand_price(stand))
    if stands > 1:
        for_stands = joined(" × ", [str(stands), for_stands])
    carried = carried_price(stand)
    if carried:
        return Message("%(stands)s + %(points)s in items", stands=for_stands, points=carried)
    return for_stands if stands > 1 else ""


def _in_catalogue_order(held: Iterable[EntryT], section: Mapping[str, Entry]) -> list[EntryT]:
    """So that a card never depends on the order of clicks."""
    order = list(section)
    return sorted(held, key=lambda entry: order.index(entry.key))


def _gear(stand: Stand, leaving_out: str = "") -> tuple[Text, ...]:
    """`leaving_out` is the key of a weapon."""
    catalogue = stand.catalogue
    design = stand.design
    weapons = [weapon for weapon in stand.weapons if weapon.key != leaving_out]
    gained = {catalogue.grades[key].trait.key for key in stand.trait_sources()}

    gear: list[Text] = [stand.mount.name] if stand.mount else []
    gear += [weapon.name for weapon in _in_catalogue_order(weapons, catalogue.weapons)]
    gear += [piece.name for piece in _in_catalogue_order(stand.armour, catalogue.armour)]
    gear += [trait_name(stand, grade) for grade in stand.traits_by_name if grade.trait.key in gained]
    if design.mage:
        gear.append(_mage(stand, design.mage))
    gear += _carried(stand)
    gear += [extra.name for extra in design.extras]
    return tuple(gear)


def trait_name(stand: Stand, grade: Grade) -> Text:
    return with_aside(grade.name, stand.design.hates) if grade.trait.key == "hatred" else grade.name


def _mage(stand: Stand, mage: Mage) -> Text:
    realms = sorted(stand.catalogue.realms[key].name for key in mage.realms)
    powers = with_semicolons([in_mana(mage.mana), all_of(realms) if realms else ""])
    return with_aside(Message("Level %(level)s mage", level=mage.level), powers)


def _carried(stand: Stand) -> list[Text]:
    """Items and then scrolls, with a count for any that is carried more than once."""
    items = [item.name for item in _in_catalogue_order(stand.items, stand.catalogue.items)]
    scrolls = alphabetical(scroll_name(stand, scroll) for scroll in stand.design.scrolls)
    counts = Counter([*items, *scrolls])
    return [name if count == 1 else joined(" × ", [name, str(count)]) for name, count in counts.items()]


def _details(stand: Stand) -> list[Term]:
    """The book's melee weapons are left to the glossary, since every player knows them."""
    unfamiliar = [weapon for weapon in stand.melee if (weapon.custom or weapon.edited) and weapon.reminder]
    weapons = _in_catalogue_order([*unfamiliar, *stand.missiles, *stand.machines], stand.catalogue.weapons)
    details = [Term(weapon.name, weapon.reminder) for weapon in weapons]
    for extra in stand.design.extras:
        details.append(Term(extra.name, joined(" ", [a_stand(extra.points), extra.text])))
    return details


def _tracks(stand: Stand) -> tuple[Track, ...]:
    """Its wounds, and then its mana if it has any."""
    total = stand.total_wounds
    unsteady_mark = None if stand.unsteady_at is None else total - stand.unsteady_at
    tracks = [Track(Message("Wounds"), boxes=total, mark=unsteady_mark)]
    mage = stand.design.mage
    if mage and mage.mana:
        tracks.append(Track(Message("Mana"), boxes=mage.mana))
    return tuple(tracks)


def one_use_things(stand: Stand) -> list[tuple[Text, Item | Scroll]]:
    """Its potions and scrolls, each with its name. A battle's taps name them by their places here."""
    things: list[tuple[Text, Item | Scroll]] = [(item.name, item) for item in stand.items if item.kind == "potion"]
    things += [(scroll_name(stand, scroll), scroll) for scroll in stand.design.scrolls]
    return sorted(things, key=lambda named: in_english(named[0]))


def known_spells(stand: Stand) -> list[Spell]:
    catalogue = stand.catalogue
    realms = _in_catalogue_order((catalogue.realms[key] for key in stand.design.known_realms), catalogue.realms)
    return [spell for realm in realms for spell in catalogue.spells_of(realm.key)]


def _spell_terms(stand: Stand) -> tuple[Term, ...]:
    realms = stand.catalogue.realms
    return tuple(
        Term(f"{realms[spell.realm].name} {spell.level}, {spell.name}, {spell.cast_on}+", spell.reminder)
        for spell in known_spells(stand)
    )


def _glossary(stand: Stand) -> tuple[Term, ...]:
    """Inventions are left out, since the card has them in full."""
    melee = [weapon for weapon in stand.melee if weapon.key != HAND_WEAPON]
    mount = [stand.mount] if stand.mount else []
    terms = {Term(entry.name, entry.description) for entry in [stand.race, *mount, *stand.armour] if not entry.invented}
    terms |= {Term(entry.name, entry.reminder) for entry in [*melee, *stand.items] if not entry.invented}
    terms |= {_duration_term(spell.lasts) for spell in known_spells(stand) if spell.lasts}
    terms |= {Term(grade.name, grade.trait.reminder) for grade in stand.traits.values() if not grade.trait.invented}
    terms |= {_scroll_term(stand, scroll) for scroll in stand.design.scrolls}
    return tuple(in_order(term for term in terms if term.text))


def _duration_term(lasts: str) -> Term:
    duration = DURATIONS[lasts]
    return Term(with_aside(duration.label, Message("of a spell")), duration.text)


def _scroll_term(stand: Stand, scroll: Scroll) -> Term:
    casting = Message("Once, %(dice)sD6 for %(score)s+.", dice=scroll.level, score=4 * scroll.level)
    spells = stand.catalogue.spells_of(scroll.realm, scroll.level)
    effects = [labelled(spell.name, spell.reminder) for spell in spells]
    return Term(scroll_name(stand, scroll), joined(" ", [casting, *effects]))


def _entries_used(stand: Stand) -> list[Entry]:
    catalogue = stand.catalogue
    mount = [stand.mount] if stand.mount else []
    traits = [grade.trait for grade in stand.traits_by_name]
    gear = [*stand.armour, *stand.weapons, *traits, *stand.items]
    realms = [catalogue.realms[key] for group, key in stand.design.chosen() if group == "realms"]
    on_scrolls = [
        spell for scroll in set(stand.design.scrolls) for spell in catalogue.spells_of(scroll.realm, scroll.level)
    ]
    spells = [*known_spells(stand), *(spell for spell in on_scrolls if spell.invented)]
    return [stand.race, *mount, *sorted([*gear, *realms, *spells], key=lambda entry: (entry.name, entry.key))]


def _house_rules(stand: Stand, used: list[Entry]) -> tuple[Term, ...]:
    design = stand.design
    rules = {Term(HOUSE_EXTRAS, with_aside(extra.name, figure(extra.points))) for extra in design.extras}
    rules |= {Term(HOUSE_INVENTED if entry.invented else HOUSE_CUSTOM, entry.name) for entry in used if entry.custom}
    rules |= {Term(HOUSE_EDITED, entry.name) for entry in used if entry.edited}
    rules |= {Term(HOUSE_ITEMS, item.name) for item in stand.items if not item.custom and not item.edited}
    rules |= {Term(HOUSE_ITEMS, scroll_name(stand, scroll)) for scroll in design.scrolls}
    return tuple(in_order(rules))
