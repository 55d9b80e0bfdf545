"""The request and the answer of POST /api/odds, which docs/files-and-api.md describes. Both are always in English."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, Strict, ValidationError

from armybuilder.games.legions.army_file import NameResolver
from armybuilder.games.legions.starter_troops import starter_yardstick
from rules.engine.documents import Document, Flag, Name, Whole
from rules.engine.files import BadFile, parse_json, validation_faults
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, Level
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.homebrew.reading import read_homebrew
from rules.engine.legions.names import known_key
from rules.engine.legions.odds.attack import Attack
from rules.engine.legions.odds.casting import casting_chance
from rules.engine.legions.odds.dice import TooMuchWork, at_least
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Fighter, magic_weapons
from rules.engine.legions.odds.melee import Facing, Melee, Position, strike
from rules.engine.legions.odds.rounds import Outcome, outcomes
from rules.engine.legions.odds.shooting import Cover, Volley, shoot, shooting_weapons
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import MAX_STAT
from rules.engine.legions.value.appraisal import appraise
from rules.engine.messages import Text, in_english
from rules.engine.text import quoted


class Side(Document):
    unit: Design
    formation: Literal["line", "column"] = "line"
    wounds_taken: Whole = 0
    stands_fighting: Annotated[Whole, Field(ge=1, le=6)] | None = None
    magic_weapon: Name | None = None
    horde: Annotated[Whole, Field(le=MAX_STAT)] | None = None
    leader: Annotated[Whole, Field(le=MAX_STAT)] = 0


class OddsRequest(Document):
    type: str
    lift_caps: Flag = False

    def answer(self, catalogue: Catalogue) -> dict[str, object]:
        raise NotImplementedError


class CastingRequest(OddsRequest):
    dice: Annotated[int, Strict(), Field(ge=1, le=7)]
    spell_level: Level

    def answer(self, catalogue: Catalogue) -> dict[str, object]:
        return {"chance": casting_chance(self.dice, self.spell_level), "not_modelled": []}


class TwoSidedRequest(OddsRequest):
    attacker: Side
    defender: Side

    def fighters(self, catalogue: Catalogue) -> tuple[Fighter, Fighter]:
        return (
            _fighter(self.attacker, "attacker", catalogue, self.lift_caps),
            _fighter(self.defender, "defender", catalogue, self.lift_caps),
        )


class MeleeRequest(TwoSidedRequest):
    charge: Flag = False
    facing: Facing = "front"
    position: Position = "open"
    to_the_end: Flag = False
    counter_charge: Flag = False

    def answer(self, catalogue: Catalogue) -> dict[str, object]:
        attacker, defender = self.fighters(catalogue)
        melee = Melee(attacker, defender, self.charge, self.facing, self.position, self.counter_charge)
        attackers_outcome, defenders_outcome = outcomes(melee)
        attackers_odds = _dealt(strike(melee, attacker)) | _chances(attackers_outcome)
        defenders_odds = _dealt(strike(melee, defender)) | _chances(defenders_outcome)
        if self.to_the_end:
            fight = fight_of(melee)
            attackers_odds["wins_in_the_end"] = win_chance(fight)
            defenders_odds["wins_in_the_end"] = win_chance(fight.mirrored)
        return {"attacker": attackers_odds, "defender": defenders_odds, "not_modelled": _names(melee.not_modelled())}


class ShootingRequest(TwoSidedRequest):
    range: Annotated[float, Strict(), Field(ge=0, le=1_000_000)]
    moved: Flag = False
    cover: Cover = "none"

    def answer(self, catalogue: Catalogue) -> dict[str, object]:
        shooter, target = self.fighters(catalogue)
        weapons = shooting_weapons(shooter.stand)
        if not weapons:
            raise BadFile("attacker.unit.weapons: it has no missile weapon or war machine to shoot with.")
        volley = Volley(shooter, target, weapon=weapons[0], range=self.range, moved=self.moved, cover=self.cover)
        attack = shoot(volley)
        return {
            "attacker": _dealt(attack),
            "defender": {
                "removed": at_least(attack.wounds, target.wounds_left),
                "unsteady": target.unsteady_chance(attack.wounds),
            },
            "not_modelled": _names(volley.not_modelled()),
        }


class ValueRequest(OddsRequest):
    unit: Design

    def answer(self, catalogue: Catalogue) -> dict[str, object]:
        appraisal = appraise(build_stand(self.unit, catalogue, self.lift_caps), starter_yardstick())
        return {
            "points": appraisal.points,
            "fair_points": appraisal.fair_points,
            "role": appraisal.fit.role,
            "verdict": appraisal.verdict,
            "not_modelled": _names(appraisal.not_modelled),
        }


REQUEST_TYPES: dict[str, type[OddsRequest]] = {
    "melee": MeleeRequest,
    "shooting": ShootingRequest,
    "casting": CastingRequest,
    "value": ValueRequest,
}


def odds_answer(body: bytes, catalogue: Catalogue) -> dict[str, object]:
    """Raises BadFile for a request that is malformed, or past a limit."""
    document = parse_json(body)
    catalogue = with_inventions(catalogue, read_homebrew(document.pop("homebrew", None), catalogue))
    request = _read_request(document, catalogue)
    try:
        return request.answer(catalogue)
    except TooMuchWork as limit:
        raise BadFile(str(limit)) from None


def _read_request(document: dict[str, object], catalogue: Catalogue) -> OddsRequest:
    request_type = document.get("type")
    if not isinstance(request_type, str) or request_type not in REQUEST_TYPES:
        raise BadFile('type: must be "melee", "shooting", "casting" or "value".')
    model = REQUEST_TYPES[request_type]

    names = NameResolver(catalogue, None)
    if model is ValueRequest and "unit" in document:
        document["unit"] = names.unit(document["unit"], "unit")
    for place in ("attacker", "defender"):
        side = document.get(place)
        if isinstance(side, dict) and "unit" in side:
            side["unit"] = names.unit(side["unit"], f"{place}.unit")

    try:
        request = model.model_validate(document)
    except ValidationError as error:
        raise BadFile(*names.faults, *validation_faults(error, model)) from None
    if names.faults:
        raise BadFile(*names.faults)
    return request


def _fighter(side: Side, place: str, catalogue: Catalogue, lift_caps: bool) -> Fighter:
    stand = build_stand(side.unit, catalogue, lift_caps)
    if side.wounds_taken >= stand.total_wounds:
        raise BadFile(f"{place}.wounds_taken: must leave a wound, and this unit has {stand.total_wounds}.")
    if side.stands_fighting and side.stands_fighting > side.unit.stands:
        raise BadFile(f"{place}.stands_fighting: must be at most its {side.unit.stands}.")
    return Fighter(
        stand,
        column=side.formation == "column",
        wounds_taken=side.wounds_taken,
        stands_fighting=side.stands_fighting,
        magic_weapon=_magic_weapon_key(stand, side.magic_weapon, place) if side.magic_weapon else None,
        horde=side.horde,
        leader=side.leader,
    )


def _magic_weapon_key(stand: Stand, name: str, place: str) -> str:
    key = known_key(stand.catalogue, "items", name)
    for item in magic_weapons(stand):
        if item.key == key:
            return item.key
    raise BadFile(f"{place}.magic_weapon: this unit has no magic weapon {quoted(name)}.")


def _dealt(attack: Attack) -> dict[str, object]:
    return {"dice": attack.dice, "mean_wounds": attack.mean_wounds, "wounds": attack.wounds}


def _chances(outcome: Outcome) -> dict[str, object]:
    return {
        "removed": outcome.removed,
        "wins": outcome.wins,
        "unsteady": outcome.unsteady,
        "destroyed": outcome.destroyed,
        "broken": outcome.broken,
    }


def _names(names: Iterable[Text]) -> list[str]:
    return list(dict.fromkeys(in_english(name) for name in names))
