"""Who rolls what in one round of melee (pp. 21 to 26)."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.legions.effects import On
from rules.engine.legions.odds.attack import TO_HIT, UNSTEADY, Attack, after_hitting, no_attack, wound_roll
from rules.engine.legions.odds.dice import (
    ALWAYS,
    Modifier,
    Roll,
    check_dice,
    compounded,
    one_try,
    repeated,
    score_against,
)
from rules.engine.legions.odds.fighter import Fighter, best_of
from rules.engine.messages import Message, Text, plural

Facing = Literal["front", "flank", "rear"]
Position = Literal["open", "uphill", "obstacle", "building"]

CHARGED = Modifier(Message("Charged"), 1)
ENEMY_UNSTEADY = Modifier(Message("Enemy Unsteady"), 1)
ENEMY_FLANK = Modifier(Message("Enemy's flank"), 1)
ENEMY_REAR = Modifier(Message("Enemy's rear"), 2)
ENEMY_UPHILL = Modifier(Message("Enemy uphill"), -1)
ENEMY_BEHIND_OBSTACLE = Modifier(Message("Enemy behind an obstacle"), -1)
ENEMY_IN_BUILDING = Modifier(Message("Enemy in a building"), -2)


@dataclass(frozen=True)
class Melee:
    """The facing and the position are the defender's."""

    attacker: Fighter
    defender: Fighter
    charge: bool = False
    facing: Facing = "front"
    position: Position = "open"
    counter_charge: bool = False  # the defender's answer to the charge

    @property
    def both_charge(self) -> bool:
        """Only a charge at its front can be countered."""
        return self.charge and self.counter_charge and self.side_hit == "front"

    @property
    def side_hit(self) -> Facing:
        """Every side of a building is its front."""
        return "front" if self.position == "building" else self.facing

    @property
    def across_stakes(self) -> bool:
        return self.side_hit == "front" and self.defender.has("stakes")

    def enemy_of(self, fighter: Fighter) -> Fighter:
        return self.defender if fighter is self.attacker else self.attacker

    def charges(self, fighter: Fighter) -> bool:
        """Whether or not its bonuses are cancelled."""
        return self.charge if fighter is self.attacker else self.both_charge

    def effect_modifiers(self, fighter: Fighter, on: On) -> list[Modifier]:
        if not fighter.effects:
            return []
        enemy = self.enemy_of(fighter)
        has_its_bonuses = self.charges(fighter) and not _why_no_charge(self, enemy)
        return fighter.effect_modifiers(on, enemy, charging=has_its_bonuses, charged=self.charges(enemy))

    def frontage(self, fighter: Fighter) -> int:
        """The stands that it turns towards the enemy."""
        if fighter is self.defender and self.side_hit == "flank":
            return 2 if fighter.in_column else 1
        ranks = 2 if fighter.in_column else 1
        return fighter.stand.design.stands // ranks

    def stands_fighting(self, fighter: Fighter) -> int:
        """Usually those in contact, and one more on each side."""
        if fighter.stands_fighting:
            return fighter.stands_fighting
        return min(self.frontage(fighter), self.frontage(self.enemy_of(fighter)) + 2)

    def later_round(self, attacker_left: int, defender_left: int) -> "Melee":
        """The same melee with no charge, and with these wounds left."""
        attacker = replace(self.attacker, wounds_taken=self.attacker.stand.total_wounds - attacker_left)
        defender = replace(self.defender, wounds_taken=self.defender.stand.total_wounds - defender_left)
        return Melee(attacker, defender, charge=False, facing=self.facing, position=self.position)

    def not_modelled(self) -> list[Text]:
        names = [*self.attacker.not_modelled(), *self.defender.not_modelled()]
        for fighter in (self.attacker, self.defender):
            names += [machine.name for machine in fighter.stand.machines if machine.breath]
        if self.attacker.has("stakes") and not self.charge:
            names.append(self.attacker.trait_name("stakes"))
        return [name for name in dict.fromkeys(names) if name]


def strike(melee: Melee, striker: Fighter) -> Attack:
    """What one of the melee's two sides rolls."""
    if striker.stand.line["combat_skill"] == 0:
        return no_attack(Message("With Cs 0 it makes no attacks."))
    if striker.stand.line["attacks"] == 0:
        return no_attack(Message("With Attacks 0 it rolls no dice, whatever would add some."))
    target = melee.enemy_of(striker)
    notes: list[Text] = []

    charging = melee.charges(striker)
    if charging and (reason := _why_no_charge(melee, target)):
        charging = False
        notes.append(reason)
    if charging and (brace := _braced_with(melee)):
        notes.append(Message("The enemy's %(name)s cancels the +1 for charging.", name=brace))

    fighting = melee.stands_fighting(striker)
    supporting = min(fighting, striker.stand.design.stands - fighting) if striker.in_column else 0
    if supporting and (reason := _why_no_support(melee, striker)):
        supporting = 0
        notes.append(reason)

    dice_sources = _dice_sources(melee, striker, fighting, supporting, charging)
    dice = sum(source.amount for source in dice_sources)
    check_dice(dice, striker.stand.name)

    to_hit = _hit_roll(melee, striker, charging)
    later_rolls, wounds_of_a_hit = after_hitting(_wound_roll(melee, striker, charging), striker, target)
    wounds_of_a_die = compounded(one_try(to_hit.chance), wounds_of_a_hit)
    return Attack(dice_sources, [to_hit, *later_rolls], repeated(wounds_of_a_die, dice), notes)


def _why_no_charge(melee: Melee, target: Fighter) -> Message | None:
    if melee.position == "obstacle":
        return Message("The obstacle cancels every bonus of the charge.")
    if melee.position == "building":
        return Message("The building cancels every bonus of the charge.")
    if melee.across_stakes:
        return Message("%(trait)s cancels every bonus of the charge.", trait=melee.defender.trait_name("stakes"))
    if melee.side_hit == "front" and target.in_column and target.has("phalanx"):
        return Message("%(trait)s cancels every bonus of the charge.", trait=target.trait_name("phalanx"))
    return None


def _braced_with(melee: Melee) -> str:
    """The name of the defender's trait or weapon that takes away the +1 for charging, if it has one."""
    if melee.side_hit != "front" or melee.both_charge:  # only a unit that holds can brace
        return ""
    if melee.defender.has("steadfast"):
        return melee.defender.trait_name("steadfast")
    return next((weapon.name for weapon in melee.defender.stand.melee if weapon.braces), "")


def _why_no_support(melee: Melee, striker: Fighter) -> Message | None:
    if striker.has("light-troops"):
        return Message("No support: %(trait)s.", trait=striker.trait_name("light-troops"))
    if melee.position == "obstacle":
        return Message("No support: The obstacle.")
    if melee.position == "building":
        return Message("No support: The building.")
    if melee.across_stakes:
        return Message("No support: %(trait)s.", trait=melee.defender.trait_name("stakes"))
    if striker is melee.defender and melee.side_hit == "flank":
        return Message("No support: Being hit in the flank.")
    if striker is melee.defender and melee.side_hit == "rear":
        return Message("No support: Being hit in the rear.")
    return None


def _dice_sources(melee: Melee, striker: Fighter, fighting: int, supporting: int, charging: bool) -> list[Modifier]:
    attacks = striker.stand.line["attacks"]
    front_rank = plural(
        "%(count)s stand with %(attacks)s",
        "%(count)s stands with %(attacks)s",
        fighting,
        attacks=plural("%(count)s attack", "%(count)s attacks", attacks),
    )
    sources = [Modifier(front_rank, fighting * attacks)]
    for weapon in striker.weapon_modifiers("attacks"):
        sources.append(Modifier(weapon.reason, fighting * weapon.amount))
    if charging and striker.has("trample"):
        sources.append(Modifier(striker.trait_name("trample"), fighting * striker.trait_level("trample")))
    for effect in melee.effect_modifiers(striker, "attacks"):
        sources.append(Modifier(effect.reason, fighting * effect.amount))
    below_zero = -sum(source.amount for source in sources)
    if below_zero > 0:
        sources.append(Modifier(Message("Attacks stop at 0"), below_zero))
    if supporting:
        second_rank = plural("%(count)s stand in support", "%(count)s stands in support", supporting)
        sources.append(Modifier(second_rank, supporting * (attacks // 2)))
        if striker.has("phalanx"):
            sources.append(Modifier(striker.trait_name("phalanx"), supporting))
    return [source for source in sources if source.amount]


def _combat_skill(fighter: Fighter, enemy: Fighter) -> int:
    bonus = 0
    for item in fighter.items:
        if item.against_race == enemy.stand.race.key and item.against_combat_skill:
            bonus += item.against_combat_skill
        else:
            bonus += item.combat_skill
    return fighter.raised("combat_skill", bonus)


def _hit_roll(melee: Melee, striker: Fighter, charging: bool) -> Roll:
    target = melee.enemy_of(striker)
    own = _combat_skill(striker, target)
    other = _combat_skill(target, striker)
    if other == 0:
        basis = Message("Cs %(own)s against Cs %(other)s", own=own, other=other)
        return Roll(TO_HIT, basis, ALWAYS, takes_modifiers=False)

    modifiers = []
    if charging and not _braced_with(melee):
        modifiers.append(CHARGED)
    if charging and striker.has("shock"):
        modifiers.append(Modifier(striker.trait_name("shock"), striker.trait_level("shock")))
    if target.is_unsteady:
        modifiers.append(ENEMY_UNSTEADY)
    if striker.is_unsteady:
        modifiers.append(UNSTEADY)
    modifiers += striker.item_modifiers("to_hit")
    modifiers += melee.effect_modifiers(striker, "to_hit")
    modifiers += melee.effect_modifiers(target, "enemy_to_hit")
    if striker is melee.attacker:
        modifiers += _ground_modifiers(melee)

    score = score_against(own, other)
    basis = Message("Cs %(own)s against Cs %(other)s: %(score)s+", own=own, other=other, score=score)
    return Roll(TO_HIT, basis, score, modifiers)


def _ground_modifiers(melee: Melee) -> list[Modifier]:
    """What the defender's facing and position do to the attacker's roll to hit."""
    modifiers = []
    if melee.side_hit == "flank":
        modifiers.append(ENEMY_FLANK)
    if melee.side_hit == "rear":
        modifiers.append(ENEMY_REAR)
    if melee.position == "uphill":
        modifiers.append(ENEMY_UPHILL)
    if melee.position == "building":
        modifiers.append(ENEMY_IN_BUILDING)
    elif melee.position == "obstacle" or melee.across_stakes:
        modifiers.append(ENEMY_BEHIND_OBSTACLE)
    return modifiers


def _wound_roll(melee: Melee, striker: Fighter, charging: bool) -> Roll:
    target = melee.enemy_of(striker)
    might = striker.raised("might", sum(item.might for item in striker.items))
    # A magic weapon that counts as a great weapon adds nothing to a real one.
    modifiers = best_of(striker.weapon_modifiers("to_wound") + striker.item_modifiers("great_weapon"))
    if charging:
        modifiers += striker.weapon_modifiers("charging_to_wound")
    modifiers += striker.item_modifiers("to_wound")
    modifiers += melee.effect_modifiers(striker, "to_wound")
    for item in striker.items:
        if item.against_race == target.stand.race.key and item.against_to_wound:
            modifiers.append(Modifier(item.name, item.against_to_wound))
    return wound_roll(might, target.stand.line["protection"], modifiers)
