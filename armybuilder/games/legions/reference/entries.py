"""The tables of the catalogue's entries: the book's, and those that an admin has added."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from armybuilder.games.legions.reference.citing import page_range
from armybuilder.games.tables import Row, Table, reminders
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import ARMOUR_SLOTS, DURATIONS, ITEM_KINDS, Entry, Spell
from rules.engine.legions.pricing import race_price
from rules.engine.legions.stats import MOUNT_BONUSES, STATS
from rules.engine.messages import Message, Text, figure, joined
from rules.engine.roster import in_points, labelled

BLANK_CELL = "–"

# The catalogue gives every spell the page on which the lists of spells begin.
FIRST_PAGE_OF_SPELLS = 44
LAST_PAGE_OF_SPELLS = 46

_POINTS = Message("Points")
_CLOSE = Message("Close")
_LONG = Message("Long")
_HITS = Message("Hits")
_MIGHT = STATS["might"].short


def race_tables(catalogue: Catalogue) -> list[Table]:
    rows = []
    for race in catalogue.races.values():
        line = [stat.show(race.line[key]) for key, stat in STATS.items()]
        traits = _trait_names(race.traits, catalogue)
        remark = Message("Has %(traits)s.", traits=traits) if traits else ""
        rows.append(_row(race, [*line, race_price(race, catalogue)], remark))
    columns: tuple[Text, ...] = (*(stat.short for stat in STATS.values()), _POINTS)
    note = Message(
        "A race is a guideline: you can change any stat. Points are for a bare stand, with no missile skill."
    )
    return [Table(Message("Races"), columns, rows, note)]


def mount_and_armour_tables(catalogue: Catalogue) -> list[Table]:
    return [_mounts(catalogue), _armour(catalogue)]


def _mounts(catalogue: Catalogue) -> Table:
    mounts = catalogue.mounts.values()
    stat_keys = [key for key in MOUNT_BONUSES if any(key in mount.bonuses for mount in mounts)]
    rows = []
    for mount in mounts:
        bonuses = [f"+{mount.bonuses[key]}" if key in mount.bonuses else "" for key in stat_keys]
        rows.append(_row(mount, [mount.move, *bonuses]))
    columns = tuple(STATS[key].short for key in ("move", *stat_keys))
    note = Message("A mount's move replaces the rider's, and its other figures add.")
    return Table(Message("Mounts"), columns, rows, note)


def _armour(catalogue: Catalogue) -> Table:
    rows = [_row(piece, [ARMOUR_SLOTS[piece.slot], f"+{piece.protection}"]) for piece in catalogue.armour.values()]
    columns = (Message("Worn as"), STATS["protection"].short)
    note = Message("Armour costs what its protection adds to the stat line.")
    return Table(Message("Armour"), columns, rows, note)


def weapon_tables(catalogue: Catalogue) -> list[Table]:
    return [_melee_weapons(catalogue), _missile_weapons(catalogue), _war_machines(catalogue)]


def _melee_weapons(catalogue: Catalogue) -> Table:
    rows = [_row(weapon, [in_points(weapon.price)], weapon.figures) for weapon in catalogue.melee_weapons.values()]
    return Table(Message("Melee weapons"), columns=(), rows=rows)


def _missile_weapons(catalogue: Catalogue) -> Table:
    rows = []
    for weapon in catalogue.missile_weapons.values():
        cells = (_inches(weapon.close), _inches(weapon.long), weapon.might, weapon.price)
        remark = Message("Move or fire.") if weapon.move_or_fire else ""
        rows.append(_row(weapon, cells, remark))
    columns = (_CLOSE, _LONG, _MIGHT, _POINTS)
    note = Message("A stand with one also pays for its missile skill and missile attacks.")
    return Table(Message("Missile weapons"), columns, rows, note)


def _war_machines(catalogue: Catalogue) -> Table:
    rows = []
    for machine in catalogue.war_machines.values():
        cells = (
            _inches(machine.minimum),
            _inches(machine.close),
            machine.close_hits,
            _inches(machine.long),
            machine.long_hits,
            machine.might,
            machine.price,
        )
        remarks = []
        if machine.indirect:
            remarks.append(Message("Needs no line of sight."))
        if machine.breath:
            remarks.append(Message("A breath weapon."))
        rows.append(_row(machine, cells, joined(" ", remarks)))
    columns = (Message("Minimum"), _CLOSE, _HITS, _LONG, _HITS, _MIGHT, _POINTS)
    note = Message("These roll a number of hits, and make no roll to hit.")
    return Table(Message("War machines"), columns, rows, note)


def trait_tables(catalogue: Catalogue) -> list[Table]:
    rows = []
    for trait in sorted(catalogue.traits.values(), key=lambda trait: trait.name.casefold()):
        prices_by_level = [labelled(level, figure(points)) for level, points in trait.levels]
        included = _trait_names(trait.includes, catalogue)
        remark = Message("Includes %(traits)s.", traits=included) if included else ""
        rows.append(_row(trait, prices_by_level or [in_points(trait.points)], remark))
    note = Message("Points are for each stand. A trait is paid once, at its dearest level.")
    return [Table(Message("Traits"), columns=(), rows=rows, note=note)]


def item_tables(catalogue: Catalogue) -> list[Table]:
    rows = []
    for item in catalogue.items.values():
        traits = _trait_names(item.traits, catalogue)
        remark = Message("Gives %(traits)s.", traits=traits) if traits else ""
        row = _row(item, [ITEM_KINDS[item.kind], in_points(item.points)], joined(" ", [item.figures, remark]))
        if not item.custom and not item.ruling:
            row = replace(row, ruling="item-prices")
        rows.append(row)
    note = Message(
        "The book prices no item and lists no potion, so the prices and the two potions are our suggestions. "
        "A stand also pays for any Pr or trait that it gains."
    )
    return [Table(Message("Magic items"), columns=(), rows=rows, note=note)]


def spell_tables(catalogue: Catalogue) -> list[Table]:
    realms = [
        Table(
            title=Message("Realm of %(realm)s", realm=realm.name),
            columns=(),
            rows=[_spell_row(spell) for spell in catalogue.spells_of(key)],
            note=Message("Plane: %(plane)s. A name in brackets is ours.", plane=realm.plane),
        )
        for key, realm in catalogue.realms.items()
    ]
    return [reminders(Message("How long a spell lasts"), DURATIONS.values()), *realms]


def _spell_row(spell: Spell) -> Row:
    level = Message("Level %(level)s", level=spell.level)
    score = Message("cast on %(score)s+", score=spell.cast_on)
    duration = DURATIONS[spell.lasts].label if spell.lasts else Message("duration not stated")
    return _row(spell, [level, score, duration])


def _row(entry: Entry, cells: Sequence[int | Text], remark: Text = "") -> Row:
    return Row(
        anchor=entry.key,
        name=entry.name,
        cells=tuple(BLANK_CELL if cell == "" else cell for cell in cells),
        text=joined(" ", [entry.reminder if getattr(entry, "effects", ()) else entry.description, remark]),
        source=_source(entry),
        ruling=entry.ruling,
        former_names=entry.former_names,
    )


def _source(entry: Entry) -> Text:
    """Where it comes from, and what has since been done to it."""
    parts = [_origin(entry)]
    if entry.edited and not entry.custom:
        parts.append(Message("changed here"))
    if entry.retired:
        parts.append(Message("retired"))
    return joined(", ", parts)


def _origin(entry: Entry) -> Message:
    if entry.custom:
        return Message("Custom")
    if isinstance(entry, Spell) and entry.page == FIRST_PAGE_OF_SPELLS:
        return page_range(FIRST_PAGE_OF_SPELLS, LAST_PAGE_OF_SPELLS)
    return Message("p. %(page)s", page=str(entry.page))


def _trait_names(grade_keys: Iterable[str], catalogue: Catalogue) -> Text:
    return joined(", ", (catalogue.grades[key].name for key in grade_keys))


def _inches(distance: int | None) -> str:
    return f'{distance}"' if distance else ""
