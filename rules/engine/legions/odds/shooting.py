"""One volley (pp. 16 to 19)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.legions.entries import MissileWeapon, WarMachine
from rules.engine.legions.odds.attack import TO_HIT, UNSTEADY, Attack, after_hitting, no_attack, wound_roll
from rules.engine.legions.odds.dice import (
    Distribution,
    Modifier,
    Roll,
    check_dice,
    compounded,
    one_try,
    repeated,
    roll_of,
)
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.stand import Stand
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.messages import Message, Text, plural

Cover = Literal["none", "light", "heavy"]
ShootingWeapon = MissileWeapon | WarMachine

MOVED = Modifier(Message("Moved"), -1)
LONG_RANGE = Modifier(Message("Long range"), -1)
COVER = {
    "light": Modifier(Message("Light cover"), -1),
    "heavy": Modifier(Message("Heavy cover"), -2),
}
CHARACTER_SIZES = {
    "medium": Modifier(Message("Medium character"), -1),
    "small": Modifier(Message("Small character"), -2),
}
AGAINST_CREW = -1


def shooting_weapons(stand: Stand) -> list[ShootingWeapon]:
    return [weapon for weapon in stand.weapons if isinstance(weapon, ShootingWeapon)]


@dataclass(frozen=True)
class Volley:
    shooter: Fighter
    target: Fighter
    weapon: ShootingWeapon
    range: float
    moved: bool = False
    cover: Cover = "none"

    @property
    def armed_shooter(self) -> Fighter:
        """With the magic weapon that it uses to shoot."""
        return replace(self.shooter, is_shooting=True)

    @property
    def is_long_range(self) -> bool:
        return not self.weapon.close or self.range > self.weapon.close

    @property
    def stands_shooting(self) -> int:
        return self.shooter.stands_fighting or self.shooter.stand.design.stands

    def not_modelled(self) -> list[Text]:
        names = [*self.armed_shooter.not_modelled(in_melee=False), *self.target.not_modelled(in_melee=False)]
        return [name for name in dict.fromkeys(names) if name]


def shoot(volley: Volley) -> Attack:
    if reason := _why_no_shot(volley):
        return no_attack(reason)
    if isinstance(volley.weapon, WarMachine):
        return _fire_machine(volley, volley.weapon)
    return _shoot_missiles(volley)


def wounds_by_range(shooter: Fighter, target: Fighter, ranges: Sequence[int]) -> list[float]:
    """The mean wounds of a volley at each range, standing still and with its best weapon there."""
    best = [0.0] * len(ranges)
    for weapon in shooting_weapons(shooter.stand):
        by_band: dict[bool, float] = {}  # close range and long
        for place, inches in enumerate(ranges):
            volley = Volley(shooter, target, weapon, inches)
            if not _reaches(weapon, inches):
                continue
            if volley.is_long_range not in by_band:
                by_band[volley.is_long_range] = shoot(volley).mean_wounds
            best[place] = max(best[place], by_band[volley.is_long_range])
    return best


def _reaches(weapon: ShootingWeapon, inches: int) -> bool:
    minimum = weapon.minimum if isinstance(weapon, WarMachine) else None
    return (minimum or 0) <= inches <= (weapon.long or weapon.close or 0)


def _why_no_shot(volley: Volley) -> Message | None:
    weapon = volley.weapon
    is_move_or_fire = isinstance(weapon, MissileWeapon) and weapon.move_or_fire
    if volley.moved and (is_move_or_fire or volley.shooter.has("war-machine")):
        return Message("%(weapon)s cannot fire after moving.", weapon=weapon.name)
    reach = weapon.long or weapon.close or 0
    if volley.range > reach:
        return Message('Out of range: %(weapon)s reaches %(inches)s".', weapon=weapon.name, inches=reach)
    if isinstance(weapon, WarMachine) and weapon.minimum and volley.range < weapon.minimum:
        return Message(
            'Too close: %(weapon)s has a minimum range of %(inches)s".', weapon=weapon.name, inches=weapon.minimum
        )
    return None


def _fire_machine(volley: Volley, machine: WarMachine) -> Attack:
    stands = volley.stands_shooting
    hits = parse_hits(machine.long_hits if volley.is_long_range else machine.close_hits)
    check_dice(stands * hits.most, volley.shooter.stand.name)
    source = plural(
        "%(count)s stand rolling %(roll)s hits", "%(count)s stands rolling %(roll)s hits", stands, roll=str(hits)
    )
    rolls, wounds_of_a_hit = _after_hitting(volley)
    wounds_of_a_stand = compounded(roll_of(hits), wounds_of_a_hit)
    return Attack(
        dice_sources=[Modifier(source, stands * hits.dice)],
        rolls=rolls,
        wounds=repeated(wounds_of_a_stand, stands),
        notes=[Message("It makes no roll to hit, so no modifier touches it.")],
    )


def _shoot_missiles(volley: Volley) -> Attack:
    stands = volley.stands_shooting
    shots = volley.shooter.stand.line["missile_attacks"]
    dice = stands * shots
    check_dice(dice, volley.shooter.stand.name)
    source = plural(
        "%(count)s stand with %(shots)s",
        "%(count)s stands with %(shots)s",
        stands,
        shots=plural("%(count)s shot", "%(count)s shots", shots),
    )
    to_hit = _hit_roll(volley)
    later_rolls, wounds_of_a_hit = _after_hitting(volley)
    wounds_of_a_die = compounded(one_try(to_hit.chance), wounds_of_a_hit)
    return Attack(
        dice_sources=[Modifier(source, dice)],
        rolls=[to_hit, *later_rolls],
        wounds=repeated(wounds_of_a_die, dice),
    )


def _after_hitting(volley: Volley) -> tuple[list[Roll], Distribution]:
    to_wound = wound_roll(volley.weapon.might, volley.target.stand.line["protection"])
    return after_hitting(to_wound, volley.shooter, volley.target)


def _hit_roll(volley: Volley) -> Roll:
    shooter = volley.armed_shooter
    target = volley.target
    modifiers = []
    if volley.moved:
        modifiers.append(MOVED)
    if shooter.is_unsteady:
        modifiers.append(UNSTEADY)
    if volley.is_long_range:
        modifiers.append(LONG_RANGE)
    if volley.cover in COVER:
        modifiers.append(COVER[volley.cover])
    if target.stand.design.kind == "character" and target.stand.target_size in CHARACTER_SIZES:
        modifiers.append(CHARACTER_SIZES[target.stand.target_size])
    if target.has("crew"):
        modifiers.append(Modifier(target.trait_name("crew"), AGAINST_CREW))
    modifiers += shooter.item_modifiers("shooting_to_hit")
    modifiers += target.item_modifiers("shot_at")
    modifiers += shooter.effect_modifiers("shooting_to_hit", enemy=target)
    modifiers += target.effect_modifiers("shot_at", enemy=shooter)
    skill = shooter.stand.line["missile_skill"]
    return Roll(TO_HIT, f"Ms {skill}+", skill, modifiers)
