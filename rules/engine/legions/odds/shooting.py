"""One volley (pp. 16 to 19)."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.legions.entries import MissileWeapon, WarMachine
from rules.engine.legions.odds.dice import NOTHING, Roll, check_dice, coin, compounded, modifiers, repeated, roll_of
from rules.engine.legions.odds.fighter import Attack, Fighter, after_hitting, wound_roll
from rules.engine.legions.stand import Stand
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.text import counted

Cover = Literal["none", "light", "heavy"]


def shooting_weapons(stand: Stand) -> list[MissileWeapon | WarMachine]:
    return [weapon for weapon in stand.weapons if isinstance(weapon, MissileWeapon | WarMachine)]


@dataclass(frozen=True)
class Volley:
    shooter: Fighter
    target: Fighter
    weapon: MissileWeapon | WarMachine
    range: float
    moved: bool = False
    cover: Cover = "none"

    @property
    def is_long(self) -> bool:
        return self.range > (self.weapon.close or -1)

    def not_modelled(self) -> list[str]:
        names = dict.fromkeys([*self.shooter.not_modelled(), *self.target.not_modelled()])
        return [name for name in names if name not in (self.shooter.trait("horde"), self.target.trait("horde"))]


def shoot(volley: Volley) -> Attack:
    if reason := _forbidden(volley):
        return Attack(0, (), (), NOTHING, [reason])
    shooter, target, weapon = volley.shooter, volley.target, volley.weapon
    stands = shooter.fighting or shooter.stand.design.stands
    rolls, each_hit = after_hitting(wound_roll(weapon.might, target.stand.line["protection"]), shooter, target)
    if isinstance(weapon, WarMachine):
        hits = parse_hits(weapon.long_hits if volley.is_long else weapon.close_hits)
        check_dice(stands * hits.most, str(shooter.stand.name))
        sources = modifiers((f"{counted(stands, 'stand')} rolling {hits} hits", stands * hits.dice))
        wounds = repeated(compounded(roll_of(hits), each_hit), stands)
        return Attack(
            stands * hits.dice, sources, rolls, wounds, ["It makes no roll to hit, so no modifier touches it."]
        )
    shots, hit = shooter.stand.line["missile_attacks"], _hit_roll(volley)
    check_dice(dice := stands * shots, str(shooter.stand.name))
    sources = modifiers((f"{counted(stands, 'stand')} with {counted(shots, 'shot')}", dice))
    return Attack(dice, sources, [hit, *rolls], repeated(compounded(coin(hit.chance), each_hit), dice))


def _forbidden(volley: Volley) -> str:
    weapon, reach = volley.weapon, volley.weapon.long or volley.weapon.close or 0
    if volley.moved and (volley.shooter.trait("war-machine") or getattr(weapon, "move_or_fire", False)):
        return f"{weapon.name} cannot fire after moving."
    if volley.range > reach:
        return f'Out of range: {weapon.name} reaches {reach}".'
    if isinstance(weapon, WarMachine) and volley.range < (weapon.minimum or 0):
        return f'Too close: {weapon.name} has a minimum range of {weapon.minimum}".'
    return ""


def _hit_roll(volley: Volley) -> Roll:
    shooter, target = volley.shooter, volley.target
    size = target.stand.target_size if target.stand.design.kind == "character" else "large"
    skill = shooter.stand.line["missile_skill"]
    found = modifiers(
        ("Moved", -volley.moved),
        ("Unsteady", -shooter.unsteady_with(shooter.left)),
        ("Long range", -volley.is_long),
        (f"{volley.cover.capitalize()} cover", {"none": 0, "light": -1, "heavy": -2}[volley.cover]),
        (f"{size.capitalize()} character", {"large": 0, "medium": -1, "small": -2}[size]),
        (target.trait("crew"), -bool(target.trait("crew"))),
        *shooter.from_items("shooting_to_hit"),
        *target.from_items("shot_at"),
    )
    return Roll("To hit", f"Ms {skill}+", skill, found)
