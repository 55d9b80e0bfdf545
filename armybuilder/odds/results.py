"""Each kind of odds: its controls, and what is worked out from them."""

import re
from typing import Any, NamedTuple, cast

from armybuilder.odds.chart import Bar, bars
from armybuilder.odds.controls import Controls, ask_fighter
from rules.engine.legions.odds.dice import TooMuch, casting_chance
from rules.engine.legions.odds.fight import fight_of, win_chance
from rules.engine.legions.odds.fighter import Attack, Fighter, turns_unsteady
from rules.engine.legions.odds.melee import Facing, Melee, Position, exchange, fate, strike
from rules.engine.legions.odds.shooting import Cover, Volley, shoot, shooting_weapons
from rules.engine.legions.pricing import scroll_name
from rules.engine.legions.stand import Stand

Context = dict[str, Any]
YES_NO = {"1": "Yes", "0": "No"}


class Strike(NamedTuple):
    name: str
    attack: Attack
    bars: list[Bar]


def _strike(striker: Fighter, attack: Attack, target: Fighter) -> Strike:
    return Strike(str(striker.stand.name), attack, bars(attack.wounds, target.left, target.stand.unsteady_at))


def melee_results(stands: list[Stand], sides: list[Controls], controls: Controls) -> Context:
    first, second = (ask_fighter(side, stand, "melee") for side, stand in zip(sides, stands, strict=True))
    positions = {
        "open": "In the open",
        "uphill": "Uphill",
        "obstacle": "Behind an obstacle",
        "building": "In a building",
    }
    melee = Melee(
        first,
        second,
        charge=controls.ask("charge", "Attacker charged", YES_NO) == "1",
        facing=cast(
            Facing, controls.ask("facing", "Hits the defender's", {"front": "Front", "flank": "Flank", "rear": "Rear"})
        ),
        position=cast(Position, controls.ask("position", "Defender is", positions)),
    )
    round_ = exchange(melee)
    fates = [fate(round_, first, second), fate(round_.mirrored, second, first)]
    context: Context = {
        "strikes": [_strike(side, strike(melee, side), melee.enemy_of(side)) for side in (first, second)],
        "fates": fates,
        "draw": 1 - fates[0].wins - fates[1].wins,
        "not_modelled": melee.not_modelled(),
    }
    try:
        wins, loses = win_chance(fight := fight_of(melee)), win_chance(fight.mirrored)
    except TooMuch as limit:
        return {**context, "no_ending": str(limit)}
    return {**context, "ending": {"wins": wins, "loses": loses, "neither": 1 - wins - loses, "from": 100 - 100 * loses}}


def shooting_results(stands: list[Stand], sides: list[Controls], controls: Controls) -> Context:
    if not (weapons := {weapon.key: weapon for weapon in shooting_weapons(stands[0])}):
        return {"refusal": f"{stands[0].name} has no missile weapon or war machine. Choose another unit."}
    weapon = weapons[sides[0].ask("weapon", "Weapon", {key: weapon.name for key, weapon in weapons.items()})]
    shooter, target = ask_fighter(sides[0], stands[0], "shooter"), ask_fighter(sides[1], stands[1], "target")
    moved = controls.ask("moved", "Shooter moved", {"0": "No", "1": "Yes"}) == "1"
    cover = cast(Cover, controls.ask("cover", "Target's cover", {"none": "None", "light": "Light", "heavy": "Heavy"}))
    context: Context = {
        "range": controls.query.get("range", "").strip(),
        "usual_range": weapon.close or weapon.long,
        "weapon": weapon,
    }
    if not (
        inches := re.fullmatch(r'([0-9]{1,4}(?:[.,][0-9]{1,3})?)"?', context["range"] or str(context["usual_range"]))
    ):
        return {**context, "refusal": "Give the range as a number of inches, such as 12 or 7.5."}
    attack = shoot(volley := Volley(shooter, target, weapon, float(inches[1].replace(",", ".")), moved, cover))
    return {
        **context,
        "strikes": [_strike(shooter, attack, target)],
        "harm": {
            "wounded": 1 - attack.wounds[0],
            "unsteady": turns_unsteady(target, attack.wounds),
            "destroyed": sum(attack.wounds[target.left :], 0.0),
        },
        "not_modelled": volley.not_modelled(),
    }


def casting_table(stand: Stand) -> Context | None:
    """A row for each level of spell, and a column for each amount of mana that the mage can spend at once."""
    if not (mage := stand.design.mage):
        return None
    mana = range(1, min(stand.mage_level + 1, max(mage.mana, 1)) + 1)
    spells = [spell for realm in mage.realms for spell in stand.catalogue.spells_of(realm)]
    return {
        "level": stand.mage_level,
        "held": mage.mana,
        "mana": mana,
        "rows": [
            (
                level,
                4 * level,
                [spell for spell in spells if spell.level == level],
                [casting_chance(n, level) for n in mana],
            )
            for level in range(1, 6)
        ],
        "scrolls": {
            scroll_name(stand, scroll): casting_chance(scroll.level, scroll.level) for scroll in stand.design.scrolls
        },
    }


def casting_results(stands: list[Stand], sides: list[Controls], controls: Controls) -> Context:
    table = casting_table(stands[0])
    return {"casting": table} if table else {"refusal": f"{stands[0].name} is not a mage. Choose another unit."}
