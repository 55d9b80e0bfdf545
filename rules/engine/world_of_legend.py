"""World of Legend, a rank-and-file game. Muster holds its troop types, weapons and special rules, and no units.

Its entries have no separate keys. Saved armies hold their printed names, which never change and are not translated.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.engine import DATA
from rules.engine.books import MAX_TROOP_TYPES, BookSettings, BookTroopType, TroopOrigin
from rules.engine.documents import (
    MAX_UNITS,
    NO_REPEATS,
    UNWRITTEN_IF_BLANK,
    ArmyDocument,
    Flag,
    InvalidValue,
    Name,
    PointsLimit,
    UnitDesign,
    between,
    no_repeats,
    one_of,
)
from rules.engine.looks import Look
from rules.engine.messages import Message, Text, all_of, figure, joined, plural, shipped, with_full_stop
from rules.engine.packs import SettingsWithPack, naming_pack
from rules.engine.roster import (
    MOST_PIECES_DRAWN,
    Card,
    Problem,
    Roster,
    Term,
    Track,
    over_limit,
    plain_meters,
    points_of,
)
from rules.engine.text import fold, matched

TITLE = "World of Legend"
LOOK = Look("spiked-dragon-head", "purple")
MAX_MODELS = 500
MAX_POINTS_A_MODEL = 9_999
MAX_WOUNDS = 99
BEST_ARMOUR_VALUE = 2

GROUPS = {
    "infantry": Message("Infantry"),
    "cavalry": Message("Cavalry"),
    "chariot": Message("Chariots"),
    "monster": Message("Monsters"),
    "machine": Message("War machines"),
}
GROUPS_IN_A_SENTENCE = {
    "infantry": Message("infantry"),
    "cavalry": Message("cavalry"),
    "chariot": Message("chariots"),
    "monster": Message("monsters"),
    "machine": Message("war machines"),
}

# The entries that change a unit's figures.
NO_ARMOUR = "No armour"
ARMOURED_HIDE = "Armoured Hide"
HORDE = "Horde"
TWO_HANDS = "Requires Two Hands"


# What Muster holds


@dataclass(frozen=True)
class TroopType:
    name: str
    group: str
    rank: int | None = None  # the models that make a rank count, if it fights in ranks
    max_bonus: int = 0  # for ranks
    strength: int | None = None  # a model's unit strength, unless that is its wounds
    icon: str = ""  # blank for those that are known by their weapons


@dataclass(frozen=True)
class Weapon:
    name: str
    strength: str
    range: int | None = None  # a combat weapon has none
    ap: int | None = None
    rules: Sequence[str] = ()
    only: Sequence[str] = ()  # the groups that may have it, unless all may
    note: str = ""
    icon: str = ""

    @property
    def description(self) -> Text:
        figures = [
            f'{self.range}"' if self.range else Message("Combat"),
            Message("Strength %(strength)s", strength=self.strength),
            Message("AP %(modifier)s", modifier=self.ap) if self.ap else "",
            *self.rules,
        ]
        return joined(" ", [with_full_stop(joined(", ", figures)), shipped(self.note)])


_DATA = tomllib.loads((DATA / "world_of_legend.toml").read_text(encoding="utf-8"))
TROOP_TYPES: dict[str, TroopType] = {row["name"]: TroopType(**row) for row in _DATA["troop_types"]}
WEAPONS: dict[str, Weapon] = {row["name"]: Weapon(**row) for row in _DATA["weapons"]}
ARMOUR: dict[str, int] = _DATA["armour"]  # the value of each
SPECIAL_RULES: dict[str, Text] = {name: shipped(reminder) for name, reminder in _DATA["special_rules"].items()}
RULES_WITH_A_VALUE: frozenset[str] = frozenset(_DATA["rules_with_a_value"])


# An army's choices


def split_rule(rule: str) -> tuple[str, str]:
    """Its name and its X, as in Hatred (Elves). The X is "" if it has none."""
    name, _, value = rule.partition("(")
    return name.strip(), value.strip().removesuffix(")").strip()


def written_rule(name: str, value: str) -> str:
    """A special rule as a unit stores it, which `split_rule` takes apart again."""
    return f"{name} ({value})" if value else name


def _known_rule(rule: str) -> str:
    name, value = split_rule(rule)
    name = matched(name, SPECIAL_RULES, Message("no special rule %(name)s."))
    if name == ARMOURED_HIDE and not re.fullmatch(r"\+?[0-9]", value):
        clause = Message('needs a number from 0 to 9, as in "%(rule)s (1)"', rule=ARMOURED_HIDE)
        raise InvalidValue(clause, Message("Type a number from 0 to 9."))
    return written_rule(name, value)


def _each_rule_once(rules: tuple[str, ...]) -> tuple[str, ...]:
    no_repeats(tuple(split_rule(rule)[0] for rule in rules))
    return rules


def _none_is_no_armour(name: object) -> object:
    """A file can say it with null or with "none"."""
    if name is None or (isinstance(name, str) and fold(name) == "none"):
        return NO_ARMOUR
    return name


TroopTypeName = Annotated[Name, one_of(TROOP_TYPES, Message("no troop type %(name)s."))]
ArmourName = Annotated[Name, one_of(ARMOUR, Message("no armour %(name)s.")), BeforeValidator(_none_is_no_armour)]
WeaponName = Annotated[Name, one_of(WEAPONS, Message("no weapon %(name)s."))]
SpecialRule = Annotated[Name, AfterValidator(_known_rule)]


class Unit(UnitDesign):
    players_choice = {"models": True, "frontage": True}

    troop_type: TroopTypeName = "Regular Infantry"
    models: Annotated[int, between(1, MAX_MODELS)] = 10
    frontage: Annotated[int, between(1, MAX_MODELS)] = 5
    points_per_model: Annotated[int, between(0, MAX_POINTS_A_MODEL)] = 0
    wounds: Annotated[int, between(1, MAX_WOUNDS)] = 1
    armour: ArmourName = NO_ARMOUR
    shield: Flag = False
    barding: Flag = False
    wizard: Flag = False
    weapons: Annotated[tuple[WeaponName, ...], Field(max_length=99), NO_REPEATS] = ()
    special_rules: Annotated[tuple[SpecialRule, ...], Field(max_length=99), AfterValidator(_each_rule_once)] = ()
    from_list: Annotated["Origin | None", UNWRITTEN_IF_BLANK] = None

    @property
    def stand_count(self) -> int:
        return self.models

    @property
    def rules(self) -> dict[str, str]:
        """Each special rule's X, or "" if it has none."""
        return dict(map(split_rule, self.special_rules))

    @property
    def ranks(self) -> tuple[int, ...]:
        """The models in each rank, from the front."""
        return tuple(min(self.frontage, self.models - placed) for placed in range(0, self.models, self.frontage))


class ArmySettings(SettingsWithPack):
    game = "world-of-legend"

    points_limit: PointsLimit | None = 2_000


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


class SavedUnit(Unit, BookTroopType):
    """A book's troop type."""

    copies: Literal[1] = 1
    from_list: Annotated[None, UNWRITTEN_IF_BLANK] = None


class Origin(TroopOrigin):
    troop_type: SavedUnit


class ListSettings(BookSettings):
    game = f"{ArmySettings.game}/list"


class Book(ArmyDocument, ListSettings):
    units: Annotated[tuple[SavedUnit, ...], Field(max_length=MAX_TROOP_TYPES)] = ()


# A regiment's figures


@dataclass(frozen=True)
class Facts:
    """These names are public: they are keys of the pricing answer."""

    unit_strength: int
    rank_bonus: int
    armour_value: int
    armour_value_in_combat: int


def facts_of(unit: Unit) -> Facts:
    return Facts(
        unit_strength=_unit_strength(unit),
        rank_bonus=_rank_bonus(unit),
        armour_value=_armour_value(unit, with_shield=unit.shield),
        armour_value_in_combat=_armour_value(unit, with_shield=unit.shield and not _needs_two_hands(unit)),
    )


def points_of_unit(unit: Unit) -> int:
    return unit.models * unit.points_per_model


def _unit_strength(unit: Unit) -> int:
    return unit.models * (TROOP_TYPES[unit.troop_type].strength or unit.wounds)


def _rank_bonus(unit: Unit) -> int:
    troop_type = TROOP_TYPES[unit.troop_type]
    if troop_type.rank is None:
        return 0
    full_ranks_behind = [models for models in unit.ranks[1:] if models >= troop_type.rank]
    most = troop_type.max_bonus + 1 if HORDE in unit.rules else troop_type.max_bonus
    return min(len(full_ranks_behind), most)


def _armour_value(unit: Unit, with_shield: bool) -> int:
    """The die score needed, so lower is better."""
    value = ARMOUR[unit.armour] - int(unit.rules.get(ARMOURED_HIDE, 0))
    if unit.barding:
        value -= 1
    if with_shield:
        value -= 1
    return max(BEST_ARMOUR_VALUE, value)


def _needs_two_hands(unit: Unit) -> bool:
    return TWO_HANDS in unit.rules or any(TWO_HANDS in weapon.rules for weapon in _weapons(unit))


def _weapons(unit: Unit) -> list[Weapon]:
    """In the game's order, whichever was chosen first."""
    return [weapon for weapon in WEAPONS.values() if weapon.name in unit.weapons]


def weapon_fault(weapon: Weapon, unit: Unit) -> Text:
    """Why this unit may not have the weapon, or "" if it may."""
    if not weapon.only or TROOP_TYPES[unit.troop_type].group in weapon.only:
        return ""
    return Message(
        "%(weapon)s is only for %(groups)s. Drop it, or change the troop type.",
        weapon=weapon.name,
        groups=all_of(GROUPS_IN_A_SENTENCE[group] for group in weapon.only),
    )


# A regiment's card


def card(unit: Unit) -> Card:
    facts = facts_of(unit)
    gear = tuple(_gear(unit))
    size = _size(unit)
    return Card(
        name=unit.name or unit.troop_type,
        category=TROOP_TYPES[unit.troop_type].group,
        copies=unit.copies,
        points=points_of_unit(unit),
        pieces=min(MOST_PIECES_DRAWN, unit.models),
        subtitle=joined(", ", [unit.troop_type, size]),
        price_note=joined(" × ", [str(unit.models), figure(unit.points_per_model)]) if unit.models > 1 else "",
        stats=(
            Term(Message("Wounds"), str(unit.wounds)),
            Term(Message("Unit strength"), figure(facts.unit_strength)),
            Term(Message("Rank bonus"), f"+{facts.rank_bonus}"),
            Term(Message("Armour"), f"{facts.armour_value}+"),
            Term(Message("In combat"), f"{facts.armour_value_in_combat}+"),
        ),
        gear=gear,
        summary=joined(", ", [size, *gear]),
        details=tuple(Term(weapon.name, weapon.description) for weapon in _weapons(unit)),
        glossary=_glossary(unit),
        problems=tuple(_unit_problems(unit)),
        advice=tuple(_unit_advice(unit)),
        notes=unit.notes,
        icon=unit.icon or _icon(unit),
        block=unit.ranks,
        tracks=(Track(Message("Wounds"), unit.models * unit.wounds),),
        answer={"facts": asdict(facts)},
    )


def _icon(unit: Unit) -> str:
    if unit.wizard:
        return "pointy-hat"
    if troop_icon := TROOP_TYPES[unit.troop_type].icon:
        return troop_icon
    # Missile weapons come last in the game's order, and say most about a unit.
    weapon_icons = [weapon.icon for weapon in _weapons(unit) if weapon.icon]
    return weapon_icons[-1] if weapon_icons else "swordman"


def _size(unit: Unit) -> Message:
    if unit.models == 1:
        return plural("%(count)s model", "%(count)s models", unit.models)
    front_rank = unit.ranks[0]
    return plural("%(count)s model, %(width)s wide", "%(count)s models, %(width)s wide", unit.models, width=front_rank)


def _gear(unit: Unit) -> Iterator[Text]:
    yield from (weapon.name for weapon in _weapons(unit))
    if unit.armour != NO_ARMOUR:
        yield unit.armour
    if unit.shield:
        yield Message("Shield")
    if unit.barding:
        yield Message("Barding")
    if unit.wizard:
        yield Message("Wizard")
    yield from sorted(unit.special_rules)


def _glossary(unit: Unit) -> tuple[Term, ...]:
    """Its own special rules and its weapons'."""
    names = set(unit.rules)
    for weapon in _weapons(unit):
        names.update(split_rule(rule)[0] for rule in weapon.rules)
    return tuple(Term(name, SPECIAL_RULES[name]) for name in sorted(names))


def _unit_problems(unit: Unit) -> Iterator[Problem]:
    faults = joined(" ", (weapon_fault(weapon, unit) for weapon in _weapons(unit)))
    if faults:
        yield Problem("weapon-troop-type", faults)


def _unit_advice(unit: Unit) -> Iterator[Problem]:
    if unit.wizard and (unit.shield or unit.armour != NO_ARMOUR):
        message = Message("A wizard with armour or a shield cannot cast or dispel. Barding is fine.")
        yield Problem("wizard-armour", message)
    if unit.barding and TROOP_TYPES[unit.troop_type].group == "infantry":
        message = Message("Barding is a mount's armour, and these are infantry. Drop it, or tell your opponent.")
        yield Problem("barding-on-foot", message)
    without_values = [name for name, value in unit.rules.items() if name in RULES_WITH_A_VALUE and not value]
    if without_values:
        yield Problem("rule-value", Message("Give %(rules)s its X.", rules=all_of(without_values)))


# The roster


def roster(army: Army, cards: tuple[Card, ...]) -> Roster:
    strength = sum(_unit_strength(unit) * unit.copies for unit in army.units)
    priced = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or LOOK.emblem,
        colour=army.colour or LOOK.colour,
        limit=army.limit_in_force,
        cards=cards,
        meters=plain_meters(GROUPS, cards),
        problems=over_limit(points_of(cards), army.limit_in_force, army.pack_sets_limit),
        facts=(Term(Message("Unit strength"), figure(strength)),),
        footnote=Message("Points are the player's own. X is the value in brackets after a rule's name."),
        answer={"facts": {"unit_strength": strength}},
    )
    return naming_pack(priced, army.rule_pack)
