"""A fan skirmish campaign of mixed units. Muster holds its unit rules, and no profiles or prices."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.engine.documents import (
    MAX_UNITS,
    NO_REPEATS,
    ArmyDocument,
    Document,
    Flag,
    Name,
    PointsLimit,
    Settings,
    UnitDesign,
    between,
)
from rules.engine.messages import Message
from rules.engine.roster import Card, Problem, Roster, Term, Track, over_limit, plain_meters, points_of
from rules.engine.text import counted, fold, listed

TITLE = "Warband"
CATEGORIES = {"leader": "Leader", "units": "Units"}
PROFILE = {"m": "M", "ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld"}
RULES = {
    "Mixed units": "A unit moves at its slowest model's pace and uses its best Ld. As a defender it has its commonest "
    "WS and T, the worst on a tie. Saves are listed from commonest to rarest.",
    "Break point": "A warband that begins a turn this many models down, fleeing ones included, has to pass a "
    "leadership test to play on.",
}

Figure = Annotated[int, between(0, 99)]


class Model(Document):
    name: Name = ""
    count: Annotated[int, between(1, 99)] = 1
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


class Unit(UnitDesign):
    leader: Flag = False
    models: Annotated[tuple[Model, ...], Field(min_length=1, max_length=50)]


class ArmySettings(Settings):
    game = "warband"
    unnamed = Message("Unnamed warband")

    points_limit: PointsLimit | None = None


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


def _commonest_first(unit: Unit, stat: str, worst_first: Callable[[Any], int]) -> list[Any]:
    counts: Counter[int | None] = Counter()
    for model in unit.models:
        counts[getattr(model, stat)] += model.count
    return sorted(counts, key=lambda value: (-counts[value], worst_first(value)))


def _abilities(unit: Unit) -> dict[str, bool]:
    """Whether every model has it."""
    names = {fold(name): name for model in reversed(unit.models) for name in model.abilities if name}
    return {names[key]: all(key in map(fold, model.abilities) for model in unit.models) for key in sorted(names)}


def facts_of(unit: Unit) -> dict[str, Any]:
    return {
        "models": sum(model.count for model in unit.models),
        "move": min(model.m for model in unit.models),
        "ws": _commonest_first(unit, "ws", int)[0],
        "toughness": _commonest_first(unit, "t", int)[0],
        "leadership": max(model.ld for model in unit.models),
        "saves": _commonest_first(unit, "sv", lambda save: -(save or 7)),
        "partial_abilities": [name for name, shared in _abilities(unit).items() if not shared],
    }


def _save(save: int | None) -> str:
    return f"{save}+" if save else "none"


def _row(kind: str, model: Model) -> tuple[str, ...]:
    return (kind, *(str(getattr(model, stat)) for stat in PROFILE), _save(model.sv), f"{model.points:,}")


def card(unit: Unit, army: ArmySettings, catalogue: None) -> Card:
    facts = facts_of(unit)
    names = [model.name or f"Model {place}" for place, model in enumerate(unit.models, start=1)]
    kinds = [
        f"{name} × {model.count}" if model.count > 1 else name for name, model in zip(names, unit.models, strict=True)
    ]
    rows = [("Model", *PROFILE.values(), "Sv", "Points"), *map(_row, kinds, unit.models)]
    points = sum(model.count * model.points for model in unit.models)
    too_small = Problem("unit-size", "Only the leader goes alone. Add a model, or make this unit the leader.")
    partial = facts["partial_abilities"]
    advice = f"Only some of its models have {listed(partial or [''])}. Some abilities, such as Infiltrate, then lapse."
    return Card(
        name=unit.name or unit.models[0].name or ("Leader" if unit.leader else "Unit"),
        category="leader" if unit.leader else "units",
        copies=unit.copies,
        points=points,
        priced=points > 0,
        pieces=min(6, facts["models"]),
        subtitle=counted(facts["models"], "model"),
        stats=(
            *(
                Term(label, str(facts[key]))
                for key, label in (("move", "M"), ("ws", "WS"), ("toughness", "T"), ("leadership", "Ld"))
            ),
            Term("Sv", ", ".join(map(_save, facts["saves"]))),
        ),
        gear=tuple(name if shared else f"{name} (some models only)" for name, shared in _abilities(unit).items()),
        summary=", ".join(kinds),
        members=tuple(row[: None if points else -1] for row in rows),
        details=tuple(Term(n, ", ".join(m.abilities)) for n, m in zip(names, unit.models, strict=True) if m.abilities),
        glossary=tuple(Term(*rule) for rule in RULES.items()),
        problems=(too_small,) if facts["models"] < 2 and not unit.leader else (),
        advice=(Problem("partial-ability", advice),) if partial else (),
        notes=unit.notes,
        tracks=tuple(Track(name, model.count * model.w) for name, model in zip(names, unit.models, strict=True)),
        answer={"facts": facts},
    )


def roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: None) -> Roster:
    models = sum(card.answer["facts"]["models"] * card.copies for card in cards)
    leaders = [
        card.answer["facts"]["models"] for card in cards if card.category == "leader" for _ in range(card.copies)
    ]
    way_out = "Add one" if not leaders else "Keep just one" if leaders[1:] else "Move its other models to a unit"
    leader = Problem("leader", f"A warband has one leader, who is a unit of one model. {way_out}.")
    break_point, unpriced = -(-models // 2), army.points_limit is None and not points_of(cards)
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=army.points_limit,
        cards=cards,
        meters=tuple(replace(meter, points=None) if unpriced else meter for meter in plain_meters(CATEGORIES, cards)),
        tally=counted(models, "model") * unpriced,
        problems=(*over_limit(points_of(cards), army.points_limit), *[leader] * (leaders != [1])),
        facts=(Term("Break point", f"{break_point:,} of {counted(models, 'model')}"),),
        footnote="Profiles and points are the player's own. Tick a box for each wound.",
        answer={"facts": {"models": models, "break_point": break_point}},
    )
