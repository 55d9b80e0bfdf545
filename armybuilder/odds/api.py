"""The request and the answer of POST /api/odds. docs/odds-and-play.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import Field, Strict, ValidationError

from armybuilder.games.legions.army_file import NameResolver
from rules.engine.documents import Document, Flag, Name, Whole
from rules.engine.files import BadFile, parse_json, validation_faults
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, Level
from rules.engine.legions.names import known_key
from rules.engine.legions.odds.dice import TooMuch, casting_chance
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Attack, Fighter, turns_unsteady
from rules.engine.legions.odds.melee import Facing, Melee, Position, exchange, fate, strike
from rules.engine.legions.odds.shooting import Cover, Volley, shoot, shooting_weapons
from rules.engine.legions.stand import build_stand
from rules.engine.legions.stats import MAX_STAT
from rules.engine.text import quoted

Json = dict[str, Any]
SIDES = ("attacker", "defender")


class Side(Document):
    unit: Design
    formation: Literal["line", "column"] = "line"
    wounds_taken: Whole = 0
    stands_fighting: Annotated[Whole, Field(ge=1, le=6)] | None = None
    magic_weapon: Name | None = None
    horde: Annotated[Whole, Field(le=MAX_STAT)] | None = None
    leader: Annotated[Whole, Field(le=MAX_STAT)] = 0


class Request(Document):
    type: str
    lift_caps: Flag = False


class Casting(Request):
    dice: Annotated[int, Strict(), Field(ge=1, le=7)]
    spell_level: Level


class TwoSides(Request):
    attacker: Side
    defender: Side


class MeleeRequest(TwoSides):
    charge: Flag = False
    facing: Facing = "front"
    position: Position = "open"
    to_the_end: Flag = False


class Shooting(TwoSides):
    range: Annotated[float, Strict(), Field(ge=0, le=1_000_000)]
    moved: Flag = False
    cover: Cover = "none"


TYPES: dict[str, type[Request]] = {"melee": MeleeRequest, "shooting": Shooting, "casting": Casting}


def odds_answer(data: bytes, catalogue: Catalogue) -> Json:
    request = _read(data, catalogue)
    if isinstance(request, Casting):
        return {"chance": casting_chance(request.dice, request.spell_level), "not_modelled": []}
    assert isinstance(request, MeleeRequest | Shooting)
    first, second = (_fighter(getattr(request, place), place, catalogue, request.lift_caps) for place in SIDES)
    try:
        return _shooting(request, first, second) if isinstance(request, Shooting) else _melee(request, first, second)
    except TooMuch as limit:
        raise BadFile(str(limit)) from None


def _read(data: bytes, catalogue: Catalogue) -> Request:
    document, names = parse_json(data), NameResolver(catalogue, None)
    if not isinstance(kind := document.get("type"), str) or kind not in TYPES:
        raise BadFile('type: must be "melee", "shooting" or "casting".')
    for place in SIDES:
        if isinstance(side := document.get(place), dict) and "unit" in side:
            side["unit"] = names.unit(side["unit"], f"{place}.unit")
    try:
        request = TYPES[kind].model_validate(document)
    except ValidationError as error:
        raise BadFile(*names.faults, *validation_faults(error, TYPES[kind])) from None
    if names.faults:
        raise BadFile(*names.faults)
    return request


def _fighter(side: Side, place: str, catalogue: Catalogue, lift_caps: bool) -> Fighter:
    stand = build_stand(side.unit, catalogue, lift_caps)
    if side.wounds_taken >= stand.total_wounds:
        raise BadFile(f"{place}.wounds_taken: must leave a wound, and this unit has {stand.total_wounds}.")
    if (side.stands_fighting or 0) > side.unit.stands:
        raise BadFile(f"{place}.stands_fighting: must be at most its {side.unit.stands}.")
    weapon = known_key(catalogue, "items", side.magic_weapon) if side.magic_weapon else None
    if side.magic_weapon and not any(item.key == weapon and item.kind == "weapon" for item in stand.items):
        raise BadFile(f"{place}.magic_weapon: this unit has no magic weapon {quoted(side.magic_weapon)}.")
    column = side.formation == "column"
    return Fighter(stand, column, side.wounds_taken, side.stands_fighting, weapon, side.horde, side.leader)


def _dealt(attack: Attack) -> Json:
    return {"dice": attack.dice, "mean_wounds": attack.mean_wounds, "wounds": attack.wounds}


def _melee(request: MeleeRequest, first: Fighter, second: Fighter) -> Json:
    melee = Melee(first, second, request.charge, request.facing, request.position)
    answer: Json = {}
    for place, side, round_ in zip(SIDES, (first, second), (seen := exchange(melee), seen.mirrored), strict=True):
        chances = fate(round_, side, melee.enemy_of(side))
        answer[place] = {**_dealt(strike(melee, side)), "removed": chances.removed, **chances._asdict()}
    if request.to_the_end:
        for place, fight in zip(SIDES, (whole := fight_of(melee), whole.mirrored), strict=True):
            answer[place]["wins_in_the_end"] = win_chance(fight)
    return {**answer, "not_modelled": melee.not_modelled()}


def _shooting(request: Shooting, shooter: Fighter, target: Fighter) -> Json:
    if not (weapons := shooting_weapons(shooter.stand)):
        raise BadFile("attacker.unit.weapons: it has no missile weapon or war machine to shoot with.")
    attack = shoot(volley := Volley(shooter, target, weapons[0], request.range, request.moved, request.cover))
    harm = {"removed": sum(attack.wounds[target.left :], 0.0), "unsteady": turns_unsteady(target, attack.wounds)}
    return {"attacker": _dealt(attack), "defender": harm, "not_modelled": volley.not_modelled()}
