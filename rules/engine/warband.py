"""A fan skirmish campaign of mixed units. Muster holds its unit rules, and no profiles or prices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.books import MAX_TROOP_TYPES, BookSettings, BookTroopType, TroopOrigin
from rules.engine.documents import (
    MAX_UNITS,
    NO_REPEATS,
    UNWRITTEN_IF_BLANK,
    ArmyDocument,
    Document,
    Flag,
    Name,
    PointsLimit,
    UnitDesign,
    between,
)
from rules.engine.looks import Look
from rules.engine.messages import Message, Text, all_of, figure, joined, plural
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
from rules.engine.text import fold

TITLE = "Warband"
LOOK = Look("flame", "brown")
CATEGORIES = {"leader": Message("Leader"), "units": Message("Units")}

# A model's fields and their printed headings. The save comes after these, and apart, since a model may have none.
PROFILE = {"m": "M", "ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld"}
SAVE_HEADING = "Sv"
NO_SAVE = 7  # a score that no die can roll

RULES = (
    Term(
        Message("Mixed units"),
        Message(
            "A unit moves at its slowest model's pace and uses its best Ld. As a defender it has its commonest "
            "WS and T, the worst on a tie. Saves are listed from commonest to rarest."
        ),
    ),
    Term(
        Message("Break point"),
        Message(
            "A warband that begins a turn this many models down, fleeing ones included, has to pass a "
            "leadership test to play on."
        ),
    ),
)


# A warband's choices

FEWEST_MODELS = 2  # in a unit that is not the leader
MOST_MODELS = 99  # of one kind in a unit

Figure = Annotated[int, between(0, 99)]


class Model(Document):
    """One kind of model in a unit, and how many of it there are."""

    name: Name = ""
    count: Annotated[int, between(1, MOST_MODELS)] = 1
    points: Annotated[int, between(0, 9_999)] = 0  # for each
    m: Figure = 6
    ws: Figure = 3
    bs: Figure = 3
    s: Figure = 3
    t: Figure = 3
    w: Annotated[int, between(1, 99)] = 1
    i: Figure = 3
    a: Figure = 1
    ld: Figure = 7
    sv: Annotated[int, between(1, 6)] | None = None
    abilities: Annotated[tuple[Name, ...], Field(max_length=30), NO_REPEATS] = ()

    @property
    def cost(self) -> int:
        """Of all the models of this kind."""
        return self.count * self.points

    def has_ability(self, name: str) -> bool:
        return fold(name) in map(fold, self.abilities)


class Unit(UnitDesign):
    players_choice = {"models": {"__all__": {"count"}}}

    leader: Flag = False
    models: Annotated[tuple[Model, ...], Field(min_length=1, max_length=50)]
    from_list: Annotated["Origin | None", UNWRITTEN_IF_BLANK] = None

    @property
    def size(self) -> int:
        return sum(model.count for model in self.models)

    @property
    def stand_count(self) -> int:
        return self.size


class ArmySettings(SettingsWithPack):
    game = "warband"
    unnamed = Message("Unnamed warband")

    points_limit: PointsLimit | None = None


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


# A mixed unit's profile


@dataclass(frozen=True)
class Facts:
    """How a unit plays as a whole. These names are public: they are keys of the pricing answer."""

    models: int
    move: int
    ws: int
    toughness: int
    leadership: int
    saves: list[int | None]  # from commonest to rarest
    partial_abilities: list[str]  # those that only some of its models have


def facts_of(unit: Unit) -> Facts:
    models = unit.models
    weapon_skills = Counter[int]()
    toughnesses = Counter[int]()
    saves = Counter[int | None]()
    for model in models:
        weapon_skills[model.ws] += model.count
        toughnesses[model.t] += model.count
        saves[model.sv] += model.count
    return Facts(
        models=unit.size,
        move=min(model.m for model in models),
        ws=_commonest(weapon_skills),
        toughness=_commonest(toughnesses),
        leadership=max(model.ld for model in models),
        saves=_commonest_first(saves),
        partial_abilities=[name for name in _abilities(unit) if not all(model.has_ability(name) for model in models)],
    )


def _commonest(figures: Counter[int]) -> int:
    """On a tie the lowest, which is the worst."""
    return min(figures, key=lambda value: (-figures[value], value))


def _commonest_first(saves: Counter[int | None]) -> list[int | None]:
    """On a tie the highest comes first, which is the worst."""
    return sorted(saves, key=lambda save: (saves[save], save or NO_SAVE), reverse=True)


def _abilities(unit: Unit) -> list[str]:
    """In alphabetical order, each as the first model that has it spells it."""
    spellings: dict[str, str] = {}
    for model in unit.models:
        for name in filter(None, model.abilities):
            spellings.setdefault(fold(name), name)
    return sorted(spellings.values(), key=fold)


# A unit's card


def card(unit: Unit) -> Card:
    facts = facts_of(unit)
    points = sum(model.cost for model in unit.models)
    named_models = _named_models(unit)
    return Card(
        name=_name(unit),
        category="leader" if unit.leader else "units",
        copies=unit.copies,
        points=points,
        priced=points > 0,
        pieces=min(MOST_PIECES_DRAWN, unit.size),
        subtitle=_in_models(unit.size),
        stats=(
            Term(PROFILE["m"], str(facts.move)),
            Term(PROFILE["ws"], str(facts.ws)),
            Term(PROFILE["t"], str(facts.toughness)),
            Term(PROFILE["ld"], str(facts.leadership)),
            Term(SAVE_HEADING, joined(", ", map(_save_text, facts.saves))),
        ),
        gear=tuple(_gear(unit, facts)),
        summary=joined(", ", (_with_count(name, model) for name, model in named_models)),
        members=_members(named_models, with_points=points > 0),
        details=tuple(Term(name, ", ".join(model.abilities)) for name, model in named_models if model.abilities),
        glossary=RULES,
        problems=tuple(_unit_problems(unit)),
        advice=tuple(_unit_advice(facts)),
        notes=unit.notes,
        icon=unit.icon or _icon(unit),
        tracks=tuple(Track(name, model.count * model.w) for name, model in named_models),
        answer={"facts": asdict(facts)},
    )


def _icon(unit: Unit) -> str:
    if unit.leader:
        return "crown"
    return "barbute" if unit.size == 1 else "swordman"


def _name(unit: Unit) -> Text:
    unnamed = Message("Leader") if unit.leader else Message("Unit")
    return unit.name or unit.models[0].name or unnamed


def _named_models(unit: Unit) -> list[tuple[Text, Model]]:
    return [
        (model.name or Message("Model %(number)s", number=number), model)
        for number, model in enumerate(unit.models, start=1)
    ]


def _with_count(name: Text, model: Model) -> Text:
    return joined(" × ", [name, str(model.count)]) if model.count > 1 else name


def _in_models(count: int) -> Message:
    return plural("%(count)s model", "%(count)s models", count)


def _save_text(save: int | None) -> Text:
    return f"{save}+" if save else Message("none")


def _gear(unit: Unit, facts: Facts) -> Iterator[Text]:
    for name in _abilities(unit):
        if name in facts.partial_abilities:
            yield Message("%(ability)s (some models only)", ability=name)
        else:
            yield name


def _members(named_models: list[tuple[Text, Model]], with_points: bool) -> tuple[tuple[Text, ...], ...]:
    rows: list[tuple[Text, ...]] = [(Message("Model"), *PROFILE.values(), SAVE_HEADING, Message("Points"))]
    for name, model in named_models:
        figures = [str(getattr(model, stat)) for stat in PROFILE]
        rows.append((_with_count(name, model), *figures, _save_text(model.sv), figure(model.points)))
    return tuple(row if with_points else row[:-1] for row in rows)


def _unit_problems(unit: Unit) -> Iterator[Problem]:
    if unit.size < FEWEST_MODELS and not unit.leader:
        yield Problem("unit-size", Message("Only the leader goes alone. Add a model, or make this unit the leader."))


def _unit_advice(facts: Facts) -> Iterator[Problem]:
    if facts.partial_abilities:
        message = Message(
            "Only some of its models have %(abilities)s. Some abilities, such as Infiltrate, then lapse.",
            abilities=all_of(facts.partial_abilities),
        )
        yield Problem("partial-ability", message)


# The roster


def roster(army: Army, cards: tuple[Card, ...]) -> Roster:
    total = points_of(cards)
    models = sum(unit.size * unit.copies for unit in army.units)
    break_point = ceil(models / 2)
    break_point_text = plural(
        "%(break_point)s of %(count)s model", "%(break_point)s of %(count)s models", models, break_point=break_point
    )
    meters = plain_meters(CATEGORIES, cards)
    has_points = total > 0 or army.limit_in_force is not None
    priced = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or LOOK.emblem,
        colour=army.colour or LOOK.colour,
        limit=army.limit_in_force,
        cards=cards,
        meters=meters if has_points else tuple(replace(meter, points=None) for meter in meters),
        tally="" if has_points else _in_models(models),
        problems=(*over_limit(total, army.limit_in_force, army.pack_sets_limit), *_leader_problems(army)),
        facts=(Term(Message("Break point"), break_point_text),),
        footnote=Message("Profiles and points are the player's own. Tick a box for each wound."),
        answer={"facts": {"models": models, "break_point": break_point}},
    )
    return naming_pack(priced, army.rule_pack)


def _leader_problems(army: Army) -> tuple[Problem, ...]:
    leaders = [unit for unit in army.units if unit.leader]
    if not leaders:
        message = Message("A warband has one leader, who is a unit of one model. Add one.")
    elif sum(leader.copies for leader in leaders) > 1:
        message = Message("A warband has one leader, who is a unit of one model. Keep just one.")
    elif leaders[0].size > 1:
        message = Message("A warband has one leader, who is a unit of one model. Move its other models to a unit.")
    else:
        return ()
    return (Problem("leader", message),)
