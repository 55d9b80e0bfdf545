"""One round of melee (pp. 21 to 26): who rolls what, and the break test."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.engine.legions.odds.dice import (
    Distribution,
    Modifier,
    Roll,
    best_two,
    check_dice,
    coin,
    comparison,
    compounded,
    modifiers,
    repeated,
)
from rules.engine.legions.odds.fighter import Attack, Fighter, after_hitting, turns_unsteady, wound_roll
from rules.engine.text import counted

Facing = Literal["front", "flank", "rear"]
Position = Literal["open", "uphill", "obstacle", "building"]


@dataclass(frozen=True)
class Melee:
    """The facing and the position are the defender's."""

    attacker: Fighter
    defender: Fighter
    charge: bool = False
    facing: Facing = "front"
    position: Position = "open"

    @property
    def side_hit(self) -> Facing:
        return "front" if self.position == "building" else self.facing

    @property
    def wall(self) -> str:
        """What stands between the two."""
        if self.position in ("obstacle", "building"):
            return f"The {self.position}"
        return self.defender.trait("stakes") if self.side_hit == "front" else ""

    @property
    def charge_stopped_by(self) -> str:
        frontal_column = self.side_hit == "front" and self.defender.in_column
        return self.wall or (self.defender.trait("phalanx") if frontal_column else "")

    def enemy_of(self, fighter: Fighter) -> Fighter:
        return self.defender if fighter is self.attacker else self.attacker

    def front(self, fighter: Fighter) -> int:
        if fighter is self.defender and self.side_hit == "flank":
            return 2 if fighter.in_column else 1
        return fighter.stand.design.stands // (2 if fighter.in_column else 1)

    def fighting(self, fighter: Fighter) -> int:
        return fighter.fighting or min(self.front(fighter), self.front(self.enemy_of(fighter)) + 2)

    def at(self, attacker_left: int, defender_left: int) -> "Melee":
        """A later round, with these wounds left."""
        sides = zip((self.attacker, self.defender), (attacker_left, defender_left), strict=True)
        attacker, defender = (replace(side, wounds_taken=side.stand.total_wounds - left) for side, left in sides)
        return Melee(attacker, defender, False, self.facing, self.position)

    def not_modelled(self) -> list[str]:
        names = [name for side in (self.attacker, self.defender) for name in side.not_modelled()]
        names += [gun.name for side in (self.attacker, self.defender) for gun in side.stand.machines if gun.breath]
        return list(dict.fromkeys(filter(None, [*names, "" if self.charge else self.attacker.trait("stakes")])))


def strike(melee: Melee, striker: Fighter) -> Attack:
    target = melee.enemy_of(striker)
    charged = melee.charge and striker is melee.attacker
    charging = charged and not melee.charge_stopped_by
    notes = [f"{melee.charge_stopped_by} cancels every bonus of the charge."] if charged and not charging else []
    if not striker.stand.line["combat_skill"]:
        return Attack(0, (), (), (1.0,), ["With Cs 0 it makes no attacks."])
    if charging and (brace := _brace(melee)):
        notes.append(f"The enemy's {brace} cancels the +1 for charging.")
    sources = _dice(melee, striker, charging, notes)
    dice = sum(source.amount for source in sources)
    check_dice(dice, str(striker.stand.name))
    hit = _hit_roll(melee, striker, charging)
    rolls, each_hit = after_hitting(_wound_roll(striker, target, charging), striker, target)
    return Attack(dice, sources, [hit, *rolls], repeated(compounded(coin(hit.chance), each_hit), dice), notes)


def _brace(melee: Melee) -> str:
    names = [melee.defender.trait("steadfast"), *(w.name for w in melee.defender.stand.melee if w.braces)]
    return next(filter(None, names), "") if melee.side_hit == "front" else ""


def _dice(melee: Melee, striker: Fighter, charging: bool, notes: list[str]) -> tuple[Modifier, ...]:
    fighting, attacks = melee.fighting(striker), striker.stand.line["attacks"]
    supporting = min(fighting, striker.stand.design.stands - fighting) if striker.in_column else 0
    turned = striker is melee.defender and melee.side_hit != "front"
    denial = striker.trait("light-troops") or melee.wall or (f"Being hit in the {melee.side_hit}" if turned else "")
    if supporting and denial:
        supporting = 0
        notes.append(f"No support: {denial}.")
    weapon, extra = striker.best_weapon("attacks")
    return modifiers(
        (f"{counted(fighting, 'stand')} with {counted(attacks, 'attack')}", fighting * attacks),
        (weapon, fighting * extra),
        (striker.trait("trample"), fighting * striker.level("trample") * charging),
        (f"{counted(supporting, 'stand')} in support", supporting * (attacks // 2)),
        (striker.trait("phalanx"), supporting * bool(striker.trait("phalanx"))),
    )


def _skill(fighter: Fighter, enemy: Fighter) -> int:
    race = enemy.stand.race.key
    bonuses = (item.against_combat_skill if item.against_race == race else 0 for item in fighter.items)
    return fighter.raised(
        "combat_skill", sum(n or item.combat_skill for n, item in zip(bonuses, fighter.items, strict=True))
    )


def _hit_roll(melee: Melee, striker: Fighter, charging: bool) -> Roll:
    target = melee.enemy_of(striker)
    own, other = _skill(striker, target), _skill(target, striker)
    basis = f"Cs {own} against Cs {other}"
    if not other:
        return Roll("To hit", basis, 1, modified=False)
    found: list[tuple[str, int]] = [
        ("Charged", charging and not _brace(melee)),
        (striker.trait("shock"), striker.level("shock") * charging),
        ("Enemy Unsteady", target.unsteady_with(target.left)),
        ("Unsteady", -striker.unsteady_with(striker.left)),
        *striker.from_items("to_hit"),
    ]
    if striker is melee.attacker:
        in_building = melee.position == "building"
        found += [
            (f"Enemy's {melee.side_hit}", {"front": 0, "flank": 1, "rear": 2}[melee.side_hit]),
            ("Enemy uphill", -(melee.position == "uphill")),
            ("Enemy in a building", -2) if in_building else ("Enemy behind an obstacle", -bool(melee.wall)),
        ]
    return Roll("To hit", basis, comparison(own, other), modifiers(*found))


def _wound_roll(striker: Fighter, target: Fighter, charging: bool) -> Roll:
    might = striker.raised("might", sum(bonus for _, bonus in striker.from_items("might")))
    heavy = max([striker.best_weapon("to_wound"), *striker.from_items("great_weapon")], key=lambda found: found[1])
    lance, thrust = striker.best_weapon("charging_to_wound")
    banes = [(item.name, item.against_to_wound) for item in striker.items if item.against_race == target.stand.race.key]
    bonuses = modifiers(heavy, (lance, thrust * charging), *striker.from_items("to_wound"), *banes)
    return wound_roll(might, target.stand.line["protection"], bonuses)


class Nerve(NamedTuple):
    """All that decides a break test against one side."""

    leadership: int
    stubborn: bool
    unbreakable: bool
    dice: int  # that the winner rolls, keeping the best two


def nerve(loser: Fighter, winner: Fighter) -> Nerve:
    own = loser.stand.line["leadership"]
    alone = loser.trait("swarm") or loser.stand.design.kind == "character"
    leadership = max(own and own + (loser.horde or 0) * bool(loser.trait("horde")), 0 if alone else loser.leader)
    dice = max([2, *(item.break_dice for item in winner.items)])
    return Nerve(leadership, bool(loser.trait("stubborn")), bool(loser.trait("unbreakable")), dice)


@lru_cache(maxsize=8192)
def break_chance(loser: Nerve, margin: int) -> float:
    if margin <= 0 or loser.unbreakable:
        return 0.0
    if not loser.leadership:
        return 1.0
    needed = loser.leadership + 1 - (0 if loser.stubborn else margin)
    return sum(best_two(loser.dice)[min(max(needed, 3), 12) :])


class Exchange(NamedTuple):
    """A round as one side sees it."""

    dealt: Distribution
    taken: Distribution
    own: Nerve
    enemy: Nerve

    @property
    def mirrored(self) -> "Exchange":
        return Exchange(self.taken, self.dealt, self.enemy, self.own)


def exchange(melee: Melee) -> Exchange:
    """As the attacker sees it."""
    first, second = melee.attacker, melee.defender
    return Exchange(
        strike(melee, first).wounds, strike(melee, second).wounds, nerve(first, second), nerve(second, first)
    )


class Fate(NamedTuple):
    """One side's chances in a round."""

    wins: float
    unsteady: float
    destroyed: float
    broken: float

    @property
    def removed(self) -> float:
        return min(1.0, self.destroyed + self.broken)


def fate(round_: Exchange, own: Fighter, enemy: Fighter) -> Fate:
    wins = sum(chance * sum(round_.taken[:dealt]) for dealt, chance in enumerate(round_.dealt))
    broken = sum(
        p * q * break_chance(round_.own, taken - dealt)
        for taken, p in enumerate(round_.taken[: own.left])
        for dealt, q in enumerate(round_.dealt[: min(taken, enemy.left)])
    )
    return Fate(wins, turns_unsteady(own, round_.taken), sum(round_.taken[own.left :], 0.0), broken)
