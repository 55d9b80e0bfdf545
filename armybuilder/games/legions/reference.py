"""The reference pages' contents, drawn from the live catalogue."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from armybuilder.games.tables import Row, Table
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import ARMOUR_SLOTS, ITEM_KINDS, Entry, Grade
from rules.engine.legions.limits import SHARES
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE, race_price
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stats import MOUNT_BONUSES, STATS
from rules.engine.text import fold


def _row(entry: Entry, *cells: object, text: str = "") -> Row:
    source = "Custom" if entry.custom else f"p. {entry.page}" + (", changed here" if entry.edited else "")
    shown = tuple("–" if cell in (None, "") else cell for cell in cells)
    return Row(
        entry.key,
        entry.name,
        shown,
        f"{entry.summary} {text}".strip(),
        source + ", retired" * entry.retired,
        entry.ruling,
    )


def _gives(grades: Iterable[Grade], verb: str) -> str:
    names = ", ".join(grade.name for grade in grades)
    return f"{verb} {names}." if names else ""


def _inches(distance: int | None) -> str:
    return f'{distance}"' if distance else ""


def _costs(catalogue: Catalogue) -> list[Table]:
    stats = [
        Row(
            key,
            stat.label,
            tuple(stat.cost(n) if stat.lowest <= n <= stat.cap else "" for n in range(1, 13)),
            stat.formula,
            "pp. 50, 51",
        )
        for key, stat in STATS.items()
    ]
    sums = [
        Row(
            "stand",
            "A stand",
            (),
            f"Its final stat line, each weapon, each trait, {MANA_PRICE} for each point of mana, "
            "and your own extras. Mounts and armour cost what they add to the line.",
            "pp. 50, 51",
        ),
        Row(
            "unit",
            "A unit",
            (),
            f"The stand's price times its stands, each magic item once, and {SCROLL_PRICE} a level for each scroll.",
            "pp. 50, 54",
            "item-prices",
        ),
    ]
    shares = [
        Row(key, share.label, (f"at {'least' if share.is_minimum else 'most'} {share.percent}%",), source="p. 52")
        for key, share in SHARES.items()
    ]
    return [
        Table(
            "What each stat costs",
            tuple(map(str, range(1, 13))),
            stats,
            "Each row ends at the stat's cap. Missile skill is the die score needed, so 1 means 1+.",
        ),
        Table("Adding it up", (), sums),
        Table(
            "An army's categories", ("Share",), shares, "Of the points limit, or of the points spent if there is none."
        ),
    ]


def _races(catalogue: Catalogue) -> list[Table]:
    rows = [
        _row(
            race,
            *(stat.show(race.line[key]) for key, stat in STATS.items()),
            race_price(race, catalogue),
            text=_gives((catalogue.grades[key] for key in race.traits), "Has"),
        )
        for race in catalogue.races.values()
    ]
    note = "A race is a guideline: you can change any stat. Points are for a bare stand, with no missile skill."
    return [Table("Races", (*(stat.short for stat in STATS.values()), "Points"), rows, note)]


def _mounts(catalogue: Catalogue) -> list[Table]:
    bonuses = [key for key in MOUNT_BONUSES if any(key in mount.bonuses for mount in catalogue.mounts.values())]
    mounts = [
        _row(mount, mount.move, *(f"+{mount.bonuses[key]}" if key in mount.bonuses else "" for key in bonuses))
        for mount in catalogue.mounts.values()
    ]
    armour = [_row(piece, ARMOUR_SLOTS[piece.slot], f"+{piece.protection}") for piece in catalogue.armour.values()]
    return [
        Table(
            "Mounts",
            ("Mv", *(STATS[key].short for key in bonuses)),
            mounts,
            "A mount's move replaces the rider's, and its other figures add.",
        ),
        Table("Armour", ("Worn as", "Pr"), armour, "Armour costs what its protection adds to the stat line."),
    ]


def _weapons(catalogue: Catalogue) -> list[Table]:
    melee = [_row(weapon, f"{weapon.price} points") for weapon in catalogue.melee_weapons.values()]
    missiles = [
        _row(bow, _inches(bow.close), _inches(bow.long), bow.might, bow.price, text="Move or fire." * bow.move_or_fire)
        for bow in catalogue.missile_weapons.values()
    ]
    machines = [
        _row(
            gun,
            *(
                _inches(gun.minimum),
                _inches(gun.close),
                gun.close_hits,
                _inches(gun.long),
                gun.long_hits,
                gun.might,
                gun.price,
            ),
            text=" ".join(["Needs no line of sight."] * gun.indirect + ["A breath weapon."] * gun.breath),
        )
        for gun in catalogue.war_machines.values()
    ]
    return [
        Table("Melee weapons", (), melee),
        Table(
            "Missile weapons",
            ("Close", "Long", "Mt", "Points"),
            missiles,
            "A stand with one also pays for its missile skill and missile attacks.",
        ),
        Table(
            "War machines",
            ("Minimum", "Close", "Hits", "Long", "Hits", "Mt", "Points"),
            machines,
            "These roll a number of hits, and make no roll to hit.",
        ),
    ]


def _traits(catalogue: Catalogue) -> list[Table]:
    rows = [
        _row(
            trait,
            *([f"{level}: {points}" for level, points in trait.levels] or [f"{trait.points} points"]),
            text=_gives((catalogue.grades[key] for key in trait.includes), "Includes"),
        )
        for trait in sorted(catalogue.traits.values(), key=lambda trait: trait.name.casefold())
    ]
    return [Table("Traits", (), rows, "Points are for each stand. A trait is paid once, at its dearest level.")]


def _items(catalogue: Catalogue) -> list[Table]:
    rows = [
        _row(
            item,
            ITEM_KINDS[item.kind],
            f"{item.points} points",
            text=_gives((catalogue.grades[key] for key in item.traits), "Gives"),
        )
        for item in catalogue.items.values()
    ]
    note = (
        "The book prices no item and lists no potion, so the prices and the two potions are our suggestions. "
        "A stand also pays for any Pr or trait that it gains."
    )
    return [
        Table(
            "Magic items",
            (),
            [replace(row, ruling=row.ruling or "item-prices") if row.source != "Custom" else row for row in rows],
            note,
        )
    ]


def _spells(catalogue: Catalogue) -> list[Table]:
    def rows(realm: str) -> list[Row]:
        found = [
            _row(spell, f"Level {spell.level}", f"cast on {spell.cast_on}+") for spell in catalogue.spells_of(realm)
        ]
        return [replace(row, source=str(row.source).replace("p. 44", "pp. 44 to 46")) for row in found]

    return [
        Table(f"Realm of {realm.name}", (), rows(key), f"Plane: {realm.plane}. A name in brackets is ours.")
        for key, realm in catalogue.realms.items()
    ]


def _rulings(catalogue: Catalogue) -> list[Table]:
    rows = [
        Row(key, ruling.title, (), f"The book: {ruling.book}\nOur ruling: {ruling.muster}")
        for key, ruling in RULINGS.items()
    ]
    return [Table("Rulings", (), rows, "Where the book is silent or at odds with itself, Muster has to choose.")]


SECTIONS: dict[str, tuple[str, Callable[[Catalogue], list[Table]]]] = {
    "costs": ("Costs", _costs),
    "races": ("Races", _races),
    "mounts": ("Mounts and armour", _mounts),
    "weapons": ("Weapons", _weapons),
    "traits": ("Traits", _traits),
    "items": ("Items", _items),
    "spells": ("Spells", _spells),
    "rulings": ("Rulings", _rulings),
}


def search(catalogue: Catalogue, query: str) -> list[Table]:
    """The rows, of every section, that hold all of the query's words."""
    words = fold(query).split()
    found = []
    for _, tables in SECTIONS.values():
        for table in tables(catalogue):
            texts = [
                fold(" ".join(map(str, [table.title, row.name, row.text, row.source, *row.cells])))
                for row in table.rows
            ]
            rows = [row for row, text in zip(table.rows, texts, strict=True) if all(word in text for word in words)]
            if rows:
                found.append(replace(table, rows=[replace(row, anchor="") for row in rows], note=""))
    return found
