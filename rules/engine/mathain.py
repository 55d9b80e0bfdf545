"""Mathain, a free game by Frecus: fixed troops, and slots that each commander opens. Distances are in cm."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Annotated, TypeVar

from pydantic import Field, Strict, TypeAdapter

from rules.engine import DATA
from rules.engine.documents import MAX_UNITS, NO_REPEATS, ArmyDocument, PointsLimit, UnitDesign
from rules.engine.entry_rows import EntryRows
from rules.engine.mathain_looks import faction_look, troop_icon
from rules.engine.mathain_quotas import POINTS_A_COMMANDER, Quota, quota_meter, quota_problems
from rules.engine.messages import Message, Text, joined, shipped
from rules.engine.packs import SettingsWithPack, naming_pack
from rules.engine.roster import (
    MOST_PIECES_DRAWN,
    Card,
    Problem,
    Roster,
    Term,
    Track,
    declared_house_rules,
    over_limit,
    points_of,
)

TITLE = "Mathain"
INFANTRY_A_COMMANDER = 2

CATEGORIES = {
    "commander": Message("Commanders"),
    "infantry": Message("Infantry"),
    "cavalry": Message("Cavalry"),
    "special": Message("Special"),
}
CATEGORIES_OF_ONE = {**CATEGORIES, "commander": Message("Commander")}  # as said of a single troop

COMMANDERS_STRENGTH = "C"
WIZARDS = frozenset({"mathain-priest", "thirion-merlin", "morga-druid"})  # troops, by key

RULES = {
    "melee": Term(
        Message("Melee"),
        Message("A regiment rolls strength × attacks dice. Each die above the enemy's defence removes one strength."),
    ),
    "commanders": Term(
        Message("Strength C"),
        Message("A commander dies to the second die that beats its defence."),
    ),
    "vehicles-and-monsters": Term(
        Message("Strength V and M"),
        Message("A vehicle or monster dies to three dice that beat its defence, from one regiment in one round."),
    ),
    "shooting": Term(
        Message("Shooting"),
        Message("D6 shots for each 5 strength or part of 5, and one shot below strength 3."),
    ),
    "panic-in-melee": Term(
        Message("Panic in melee"),
        Message(
            "On losing half, roll a D6: on 1 to 4 it retreats its move + D6 cm. "
            "Add 1 for a commander within 5 cm, and 1 for outnumbering."
        ),
    ),
    "panic-under-fire": Term(
        Message("Panic under fire"),
        Message(
            "Shot at, it retreats on 1, and is pinned for a turn on 2 or 3. "
            "With a loss: 1 or 2, and 3 or 4. With three losses: 1 to 3, and 4 or 5."
        ),
    ),
    "wizards": Term(
        Message("Wizard"),
        Message(
            "Casts on 4+, within 20 cm. Awesome Power: next enemy turn, attacking the target needs 4+. "
            "Magic Wave: move a unit up to 30 cm. Fearsome Sight: a panic test."
        ),
    ),
}


# The catalogue


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Two entries are equal if they play the same: names and wording do not count."""

    key: str
    name: str = field(compare=False)
    former_names: tuple[str, ...] = field(default=(), compare=False)
    summary: str = field(default="", compare=False)
    retired: bool = field(default=False, compare=False)
    custom: bool = field(default=False, compare=False)
    edited: bool = field(default=False, compare=False)  # one of the game's own, whose figures an admin has changed

    @property
    def description(self) -> Text:
        return shipped(self.summary)


@dataclass(frozen=True, kw_only=True)
class Faction(Entry):
    commanders: int  # needed for each POINTS_A_COMMANDER
    cavalry: int  # allowed for each commander
    special: int  # allowed for each commander


@dataclass(frozen=True, kw_only=True)
class Option(Entry):
    points: int
    move: int | None = None  # replaces the troop's own


@dataclass(frozen=True, kw_only=True)
class Troop(Entry):
    faction: str
    category: str
    move: int
    attacks: int
    defence: int
    strength: str  # a number for a regiment, or C for a commander, V for a vehicle or M for a monster
    points: int
    options: tuple[str, ...] = ()

    @property
    def is_regiment(self) -> bool:
        return self.strength.isdecimal()


@dataclass(frozen=True, eq=False)
class Catalogue:
    factions: dict[str, Faction]
    options: dict[str, Option]
    troops: dict[str, Troop]


EntryT = TypeVar("EntryT", bound=Entry)


@cache
def shipped_rows() -> EntryRows:
    return tomllib.loads((DATA / "mathain.toml").read_text(encoding="utf-8"))


def freeze(rows: EntryRows) -> Catalogue:
    return Catalogue(
        factions=_freeze_section(Faction, "factions", rows),
        options=_freeze_section(Option, "options", rows),
        troops=_freeze_section(Troop, "troops", rows),
    )


def _freeze_section(kind: type[EntryT], section: str, rows: EntryRows) -> dict[str, EntryT]:
    """The section's entries by key, each marked with how it differs from what Muster ships."""
    read = TypeAdapter(kind).validate_python  # it passes over the columns that only Legions of Battle uses
    originals = {entry.key: entry for entry in map(read, shipped_rows()[section])}
    entries = {}
    for entry in map(read, rows[section]):
        custom = entry.key not in originals
        edited = not custom and entry != originals[entry.key]
        entries[entry.key] = replace(entry, custom=custom, edited=edited)
    return entries


# An army's choices


class Unit(UnitDesign):
    troop: Annotated[str, Strict()]
    options: Annotated[tuple[Annotated[str, Strict()], ...], Field(max_length=50), NO_REPEATS] = ()

    def chosen(self) -> Iterator[tuple[str, str]]:
        yield "troops", self.troop
        for key in self.options:
            yield "options", key


class ArmySettings(SettingsWithPack):
    game = "mathain"

    faction: Annotated[str, Strict()] = "mathain"
    points_limit: PointsLimit | None = 500


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


def entries_used_by(army: Army, catalogue: Catalogue) -> EntryRows:
    """Every entry that the army names, and those that its troops name in turn, in the catalogue's order."""
    troops = {unit.troop for unit in army.units}
    factions = {army.faction}
    options = {key for unit in army.units for key in unit.options}
    for key in troops:
        factions.add(catalogue.troops[key].faction)
        options.update(catalogue.troops[key].options)
    return {
        "factions": [asdict(faction) for key, faction in catalogue.factions.items() if key in factions],
        "options": [asdict(option) for key, option in catalogue.options.items() if key in options],
        "troops": [asdict(troop) for key, troop in catalogue.troops.items() if key in troops],
    }


# A unit's card


def card(unit: Unit, army: ArmySettings, catalogue: Catalogue) -> Card:
    troop = catalogue.troops[unit.troop]
    options = [catalogue.options[key] for key in sorted(unit.options)]
    gear = tuple(option.name for option in options)
    move = max((option.move for option in options if option.move), default=troop.move)
    facts = {"move": move, "attacks": troop.attacks, "defence": troop.defence, "strength": troop.strength}
    return Card(
        name=unit.name or troop.name,
        category=troop.category,
        copies=unit.copies,
        points=troop.points + sum(option.points for option in options),
        pieces=min(MOST_PIECES_DRAWN, int(troop.strength) // 2) if troop.is_regiment else 1,
        subtitle=troop.name if unit.name else _make_up(troop),
        stats=(
            Term(Message("Move"), Message("%(distance)s cm", distance=move)),
            Term(Message("Attacks"), str(troop.attacks)),
            Term(Message("Defence"), str(troop.defence)),
            Term(Message("Strength"), troop.strength),
        ),
        gear=gear,
        summary=joined(", ", gear),
        details=tuple(_details(troop, options)),
        glossary=tuple(RULES[key] for key in _rules_used(troop)),
        house_rules=tuple(_house_rules([troop, *options])),
        problems=tuple(_unit_problems(troop, army, catalogue)),
        notes=unit.notes,
        icon=unit.icon or troop_icon(troop.key, troop.category),
        tracks=_tracks(troop),
        answer={"facts": facts},
    )


def _make_up(troop: Troop) -> Text:
    if troop.is_regiment:
        return Message("Regiment of %(strength)s", strength=troop.strength)
    return {"V": Message("Vehicle"), "M": Message("Monster")}.get(troop.strength, Message("One figure"))


def _details(troop: Troop, options: list[Option]) -> Iterator[Term]:
    if troop.summary:
        yield Term(Message("Rule"), troop.description)
    for option in options:
        if option.summary:
            yield Term(option.name, option.description)


def _rules_used(troop: Troop) -> Iterator[str]:
    yield from ("melee", "shooting", "panic-in-melee", "panic-under-fire")
    if troop.strength == COMMANDERS_STRENGTH:
        yield "commanders"
    elif not troop.is_regiment:
        yield "vehicles-and-monsters"
    if troop.key in WIZARDS:
        yield "wizards"


def _house_rules(entries: list[Entry]) -> Iterator[Term]:
    for entry in entries:
        if entry.custom:
            yield Term(Message("Custom entries"), entry.name)
        elif entry.edited:
            yield Term(Message("Changed"), entry.name)


def _unit_problems(troop: Troop, army: ArmySettings, catalogue: Catalogue) -> Iterator[Problem]:
    if troop.faction != army.faction:
        message = Message(
            "This troop is from %(its_faction)s, not %(armys_faction)s. Pick one of your faction's.",
            its_faction=catalogue.factions[troop.faction].name,
            armys_faction=catalogue.factions[army.faction].name,
        )
        yield Problem("faction", message)


def _tracks(troop: Troop) -> tuple[Track, ...]:
    if troop.is_regiment:
        return (Track(Message("Losses"), int(troop.strength)),)
    if troop.strength == COMMANDERS_STRENGTH:
        return (Track(Message("Hits"), 2),)
    return ()  # a vehicle or a monster dies in one round or not at all


# The roster


def roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    faction = catalogue.factions[army.faction]
    total = points_of(cards)
    units = {category: sum(card.copies for card in cards if card.category == category) for category in CATEGORIES}
    quotas = _quotas(faction, units, size=total if army.limit_in_force is None else army.limit_in_force)
    look = faction_look(faction.key)
    priced = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or look.emblem,
        colour=army.colour or look.colour,
        limit=army.limit_in_force,
        cards=cards,
        meters=tuple(quota_meter(key, CATEGORIES[key], quota, points_of(cards, key)) for key, quota in quotas.items()),
        problems=(*over_limit(total, army.limit_in_force, army.pack_sets_limit), *quota_problems(quotas)),
        house_rules=(*declared_house_rules(cards), *_faction_house_rules(faction)),
        facts=(Term(Message("Faction"), faction.name),),
        footnote=Message("Mathain is our name for a free game by Frecus."),
        answer={"facts": {"faction": faction.name, "units": units}},
    )
    return naming_pack(priced, army.rule_pack)


def _quotas(faction: Faction, units: Mapping[str, int], size: int) -> dict[str, Quota]:
    commanders = units["commander"]
    commanders_needed = faction.commanders * max(1, size // POINTS_A_COMMANDER)
    return {
        "commander": Quota(commanders, commanders_needed, is_minimum=True, each=faction.commanders),
        "infantry": Quota(
            units["infantry"], INFANTRY_A_COMMANDER * commanders, is_minimum=True, each=INFANTRY_A_COMMANDER
        ),
        "cavalry": Quota(units["cavalry"], faction.cavalry * commanders, is_minimum=False, each=faction.cavalry),
        "special": Quota(units["special"], faction.special * commanders, is_minimum=False, each=faction.special),
    }


def _faction_house_rules(faction: Faction) -> Iterator[Term]:
    if faction.custom:
        yield Term(Message("Custom entries: faction"), faction.name)
    elif faction.edited:
        yield Term(Message("Changed: faction"), faction.name)
