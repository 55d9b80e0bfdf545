"""World of Legend, a rank-and-file game. Muster holds its troop types, weapons and special rules, and no units."""

import re
import tomllib
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rules.engine import DATA
from rules.engine.documents import (
    MAX_UNITS,
    NO_REPEATS,
    ArmyDocument,
    Flag,
    Name,
    PointsLimit,
    Settings,
    UnitDesign,
    between,
    no_repeats,
    one_of,
)
from rules.engine.roster import Card, Problem, Roster, Term, Track, over_limit, plain_meters, points_of
from rules.engine.text import counted, fold, listed, matched

TITLE = "World of Legend"
_DATA = tomllib.loads((DATA / "world_of_legend.toml").read_text(encoding="utf-8"))
TROOP_TYPES: dict[str, dict[str, Any]] = {row["name"]: row for row in _DATA["troop_types"]}
WEAPONS: dict[str, dict[str, Any]] = {row["name"]: row for row in _DATA["weapons"]}
ARMOUR: dict[str, int] = _DATA["armour"]
SPECIAL_RULES: dict[str, str] = _DATA["special_rules"]
GROUPS = {
    "infantry": "Infantry",
    "cavalry": "Cavalry",
    "chariot": "Chariots",
    "monster": "Monsters",
    "machine": "War machines",
}
NO_ARMOUR, HIDE, TWO_HANDS = "No armour", "Armoured Hide", "Requires Two Hands"
MAX_MODELS = 500


def split_rule(rule: str) -> tuple[str, str]:
    """Its name and its X, as in Hatred (Elves)."""
    name, _, value = rule.partition("(")
    return name.strip(), value.strip().removesuffix(")").strip()


def takes_value(rule: str) -> bool:
    return bool(re.search(r"\bX\b", SPECIAL_RULES[rule]))


def _special_rule(text: str) -> str:
    name, value = split_rule(text)
    name = matched(name, SPECIAL_RULES, "special rule")
    if name == HIDE and not re.fullmatch(r"\+?[0-9]", value):
        raise ValueError(f'needs a number from 0 to 9, as in "{HIDE} (1)"')
    return f"{name} ({value})" if value else name


def _once_each(rules: tuple[str, ...]) -> tuple[str, ...]:
    no_repeats(tuple(split_rule(rule)[0] for rule in rules))
    return rules


def _none_is_no_armour(name: Any) -> Any:
    return NO_ARMOUR if name is None or (isinstance(name, str) and fold(name) == "none") else name


class Unit(UnitDesign):
    troop_type: Annotated[Name, one_of(TROOP_TYPES, "troop type")] = "Regular Infantry"
    models: Annotated[int, between(1, MAX_MODELS)] = 10
    frontage: Annotated[int, between(1, MAX_MODELS)] = 5
    points_per_model: Annotated[int, between(0, 9_999)] = 0
    wounds: Annotated[int, between(1, 99)] = 1
    armour: Annotated[Name, one_of(ARMOUR, "armour"), BeforeValidator(_none_is_no_armour)] = NO_ARMOUR
    shield: Flag = False
    barding: Flag = False
    wizard: Flag = False
    weapons: Annotated[tuple[Annotated[Name, one_of(WEAPONS, "weapon")], ...], Field(max_length=99), NO_REPEATS] = ()
    special_rules: Annotated[
        tuple[Annotated[Name, AfterValidator(_special_rule)], ...], Field(max_length=99), AfterValidator(_once_each)
    ] = ()

    @property
    def rules(self) -> dict[str, str]:
        """Each special rule's X, or "" if it has none."""
        return dict(map(split_rule, self.special_rules))

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(min(self.frontage, self.models - before) for before in range(0, self.models, self.frontage))


class ArmySettings(Settings):
    game = "world-of-legend"

    points_limit: PointsLimit | None = 2_000


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


def facts_of(unit: Unit) -> dict[str, int]:
    kind, rules = TROOP_TYPES[unit.troop_type], unit.rules
    deep = sum(models >= kind["rank"] for models in unit.ranks[1:]) if "rank" in kind else 0
    unshielded = ARMOUR[unit.armour] - unit.barding - int(rules.get(HIDE, 0))
    two_handed = TWO_HANDS in rules or any(TWO_HANDS in WEAPONS[name].get("rules", ()) for name in unit.weapons)
    return {
        "unit_strength": unit.models * kind.get("strength", unit.wounds),
        "rank_bonus": min(deep, kind.get("max_bonus", 0) + ("Horde" in rules)),
        "armour_value": max(2, unshielded - unit.shield),
        "armour_value_in_combat": max(2, unshielded - (unit.shield and not two_handed)),
    }


def weapon_text(name: str) -> str:
    weapon = WEAPONS[name]
    parts = [f'{weapon["range"]}"' if "range" in weapon else "Combat", f"Strength {weapon['strength']}"]
    parts += [f"AP {weapon['ap']}"] if "ap" in weapon else []
    return f"{', '.join([*parts, *weapon.get('rules', ())])}. {weapon.get('note', '')}".strip()


def weapon_fault(name: str, troop_type: str) -> str:
    only = WEAPONS[name].get("only")
    if not only or TROOP_TYPES[troop_type]["group"] in only:
        return ""
    return f"{name} is only for {listed(GROUPS[group].lower() for group in only)}. Drop it, or change the troop type."


def _gear(unit: Unit) -> Iterator[str]:
    yield from (name for name in WEAPONS if name in unit.weapons)
    yield from [unit.armour] * (unit.armour != NO_ARMOUR)
    yield from (flag.capitalize() for flag in ("shield", "barding", "wizard") if getattr(unit, flag))
    yield from sorted(unit.special_rules)


def card(unit: Unit, army: ArmySettings, catalogue: None) -> Card:
    facts, gear, weapons = facts_of(unit), tuple(_gear(unit)), [name for name in WEAPONS if name in unit.weapons]
    rules = {*unit.rules, *(split_rule(rule)[0] for name in weapons for rule in WEAPONS[name].get("rules", ()))}
    faults = " ".join(filter(None, (weapon_fault(name, unit.troop_type) for name in weapons)))
    hampered = unit.wizard and (unit.shield or unit.armour != NO_ARMOUR)
    advice = Problem("wizard-armour", "A wizard with armour or a shield cannot cast or dispel. Barding is fine.")
    bare = [name for name, value in unit.rules.items() if takes_value(name) and not value]
    size = counted(unit.models, "model") + (f", {unit.ranks[0]} wide" if unit.models > 1 else "")
    return Card(
        name=unit.name or unit.troop_type,
        category=TROOP_TYPES[unit.troop_type]["group"],
        copies=unit.copies,
        points=unit.models * unit.points_per_model,
        pieces=min(6, unit.models),
        subtitle=f"{unit.troop_type}, {size}",
        price_note=f"{unit.models} × {unit.points_per_model:,}" if unit.models > 1 else "",
        stats=(
            Term("Wounds", str(unit.wounds)),
            Term("Unit strength", f"{facts['unit_strength']:,}"),
            Term("Rank bonus", f"+{facts['rank_bonus']}"),
            Term("Armour", f"{facts['armour_value']}+"),
            Term("In combat", f"{facts['armour_value_in_combat']}+"),
        ),
        gear=gear,
        summary=", ".join([size, *gear]),
        details=tuple(Term(name, weapon_text(name)) for name in weapons),
        glossary=tuple(Term(rule, SPECIAL_RULES[rule]) for rule in sorted(rules)),
        problems=(Problem("weapon-troop-type", faults),) if faults else (),
        advice=(*[advice] * hampered, *[Problem("rule-value", f"Give {listed(bare or [''])} its X.")] * bool(bare)),
        notes=unit.notes,
        block=unit.ranks,
        tracks=(Track("Wounds", unit.models * unit.wounds),),
        answer={"facts": facts},
    )


def roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: None) -> Roster:
    strength = sum(card.answer["facts"]["unit_strength"] * card.copies for card in cards)
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=army.points_limit,
        cards=cards,
        meters=plain_meters(GROUPS, cards),
        problems=over_limit(points_of(cards), army.points_limit),
        facts=(Term("Unit strength", f"{strength:,}"),),
        footnote="Points are the player's own. X is the value in brackets after a rule's name.",
        answer={"facts": {"unit_strength": strength}},
    )
