"""Mathain, a free game by Frecus: fixed troops, and slots that each commander opens. Distances are in cm."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field, Strict

from rules.engine import DATA
from rules.engine.documents import MAX_UNITS, NO_REPEATS, ArmyDocument, PointsLimit, Settings, UnitDesign
from rules.engine.roster import Card, Meter, Problem, Roster, Term, Track, declared_house_rules, over_limit, points_of
from rules.engine.text import counted

TITLE = "Mathain"
CATEGORIES = {"commander": "Commanders", "infantry": "Infantry", "cavalry": "Cavalry", "special": "Special"}
POINTS_A_COMMANDER = 250
INFANTRY_A_COMMANDER = 2
MOST_SLOTS_DRAWN = 24
RULES = {
    "Melee": "A regiment rolls strength × attacks dice. Each die above the enemy's defence removes one strength.",
    "Strength C": "A commander dies to the second die that beats its defence.",
    "Strength V and M": "A vehicle or monster dies to three dice that beat its defence, "
    "from one regiment in one round.",
    "Shooting": "D6 shots for each 5 strength or part of 5, and one shot below strength 3.",
    "Panic in melee": "On losing half, roll a D6: on 1 to 4 it retreats its move + D6 cm. "
    "Add 1 for a commander within 5 cm, and 1 for outnumbering.",
    "Panic under fire": "Shot at, it retreats on 1, and is pinned for a turn on 2 or 3. "
    "With a loss: 1 or 2, and 3 or 4. With three losses: 1 to 3, and 4 or 5.",
    "Wizard": "Casts on 4+, within 20 cm. Awesome Power: next enemy turn, attacking the target needs 4+. "
    "Magic Wave: move a unit up to 30 cm. Fearsome Sight: a panic test.",
}


@dataclass(frozen=True, kw_only=True)
class Entry:
    key: str
    name: str = field(compare=False)
    former_names: tuple[str, ...] = field(default=(), compare=False)
    summary: str = field(default="", compare=False)
    retired: bool = field(default=False, compare=False)
    house_rule: str = field(default="", compare=False)  # how it differs from the game's own, if it does


@dataclass(frozen=True, kw_only=True)
class Faction(Entry):
    commanders: int
    cavalry: int
    special: int


@dataclass(frozen=True, kw_only=True)
class Option(Entry):
    points: int
    move: int | None = None


@dataclass(frozen=True, kw_only=True)
class Troop(Entry):
    faction: str
    category: str
    move: int
    attacks: int
    defence: int
    strength: str
    points: int
    options: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Catalogue:
    factions: dict[str, Faction]
    options: dict[str, Option]
    troops: dict[str, Troop]


SECTIONS: dict[str, type[Entry]] = {"factions": Faction, "options": Option, "troops": Troop}


@cache
def shipped_rows() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads((DATA / "mathain.toml").read_text(encoding="utf-8"))


def freeze(rows: Mapping[str, list[dict[str, Any]]]) -> Catalogue:
    def entry(section: str, row: dict[str, Any]) -> Entry:
        known = SECTIONS[section].__dataclass_fields__
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in row.items() if k in known}
        return SECTIONS[section](**fields)

    sections: dict[str, Any] = {section: {} for section in SECTIONS}
    for section in SECTIONS:
        shipped = {row["key"]: entry(section, row) for row in shipped_rows()[section]}
        for found in (entry(section, row) for row in rows[section]):
            how = "Custom entries" if found.key not in shipped else "Changed" if found != shipped[found.key] else ""
            sections[section][found.key] = replace(found, house_rule=how)
    return Catalogue(**sections)


class Unit(UnitDesign):
    troop: Annotated[str, Strict()]
    options: Annotated[tuple[Annotated[str, Strict()], ...], Field(max_length=50), NO_REPEATS] = ()

    def chosen(self) -> Iterator[tuple[str, str]]:
        yield "troops", self.troop
        yield from (("options", key) for key in self.options)


class ArmySettings(Settings):
    game = "mathain"

    faction: Annotated[str, Strict()] = "mathain"
    points_limit: PointsLimit | None = 500


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


def card(unit: Unit, army: ArmySettings, catalogue: Catalogue) -> Card:
    troop, options = catalogue.troops[unit.troop], [catalogue.options[key] for key in sorted(unit.options)]
    move = max((option.move for option in options if option.move), default=troop.move)
    facts = {"move": move, "attacks": troop.attacks, "defence": troop.defence, "strength": troop.strength}
    faction, own = catalogue.factions[troop.faction].name, catalogue.factions[army.faction].name
    stray = Problem("faction", f"This troop is from {faction}, not {own}. Pick one of your faction's.")
    boxes = int(troop.strength) if troop.strength.isdecimal() else 2 * (troop.strength == "C")
    return Card(
        name=unit.name or troop.name,
        category=troop.category,
        copies=unit.copies,
        points=troop.points + sum(option.points for option in options),
        pieces=min(6, boxes // 2) if troop.strength.isdecimal() else 1,
        subtitle=troop.name if unit.name else troop.category.capitalize(),
        stats=tuple(
            Term(key.capitalize(), f"{value} cm" if key == "move" else str(value)) for key, value in facts.items()
        ),
        gear=tuple(option.name for option in options),
        summary=", ".join(option.name for option in options) or f"Strength {troop.strength}",
        details=tuple(
            Term("Rule" if entry is troop else entry.name, entry.summary)
            for entry in (troop, *options)
            if entry.summary
        ),
        glossary=tuple(Term(label, RULES[label]) for label in _rules_used(troop)),
        house_rules=tuple(Term(entry.house_rule, entry.name) for entry in (troop, *options) if entry.house_rule),
        problems=(stray,) if troop.faction != army.faction else (),
        notes=unit.notes,
        tracks=(Track("Losses" if troop.strength.isdecimal() else "Hits", boxes),) if boxes else (),
        answer={"facts": facts},
    )


def _rules_used(troop: Troop) -> Iterator[str]:
    yield from ("Melee", "Shooting", "Panic in melee", "Panic under fire")
    if not troop.strength.isdecimal():
        yield "Strength C" if troop.strength == "C" else "Strength V and M"
    if "wizard" in troop.summary.casefold():
        yield "Wizard"


def roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    faction, total = catalogue.factions[army.faction], points_of(cards)
    counts = {key: sum(card.copies for card in cards if card.category == key) for key in CATEGORIES}
    size = total if army.points_limit is None else army.points_limit
    bounds = {
        "commander": faction.commanders * max(1, size // POINTS_A_COMMANDER),
        "infantry": INFANTRY_A_COMMANDER * counts["commander"],
        "cavalry": faction.cavalry * counts["commander"],
        "special": faction.special * counts["commander"],
    }
    meters = tuple(_meter(key, counts[key], bounds[key], points_of(cards, key)) for key in CATEGORIES)
    ways_out = {
        "commander": ("commanders-min", f"{faction.commanders} for each full {POINTS_A_COMMANDER} points. Add one"),
        "infantry": ("infantry-min", f"{INFANTRY_A_COMMANDER} for each commander. Add infantry, or drop a commander"),
        "cavalry": ("cavalry-max", f"{faction.cavalry} for each commander. Drop some, or add a commander"),
        "special": ("special-max", f"{faction.special} for each commander. Drop some, or add a commander"),
    }
    problems = [
        Problem(code, f"{meter.label}: {meter.rule}, at {way_out}.")
        for meter, (code, way_out) in zip(meters, ways_out.values(), strict=True)
        if not meter.ok
    ]
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=army.points_limit,
        cards=cards,
        meters=meters,
        problems=(*over_limit(total, army.points_limit), *problems),
        house_rules=(
            *declared_house_rules(cards),
            *([Term(f"{faction.house_rule}: faction", faction.name)] * bool(faction.house_rule)),
        ),
        facts=(Term("Faction", faction.name),),
        footnote="Mathain is our name for a free game by Frecus.",
        answer={"facts": {"faction": faction.name, "units": counts}},
    )


def _meter(category: str, count: int, bound: int, points: int) -> Meter:
    if category in ("commander", "infantry"):
        rule, ok = f"at least {bound}", count >= bound
        status = (
            f"{counted(bound - count, 'unit')} short" if not ok else f"{count} for a minimum of {bound}" * bool(bound)
        )
    else:
        rule, ok, status = f"at most {bound}", count <= bound, f"{count} of {counted(bound, 'slot')}"
    rule = f"{counted(count, 'unit')}, {rule}"
    drawn = max(count, bound)
    slots = tuple(slot < count for slot in range(drawn)) if drawn <= MOST_SLOTS_DRAWN else ()
    return Meter(category, CATEGORIES[category], points, rule, status, ok, 100 * count // max(drawn, 1), slots=slots)
