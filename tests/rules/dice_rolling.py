"""Plays melee and shooting out with rolled dice, straight from the rules and with none of the odds code.

A unit is a plain dict, so that not even the stat line comes from the engine.
"""


def compare(own, other):
    return 2 if own >= 2 * other else 3 if own > other else 4 if own == other else 5 if 2 * own > other else 6


def passes(dice, needed, bonus=0):
    face = dice.randint(1, 6)
    return face == 6 or (face != 1 and face + bonus >= needed)


def after_hits(dice, hits, might, bonus, striker, target):
    wounds = sum(passes(dice, compare(might, target["pr"]), bonus) for _ in range(hits))
    wounds += sum(dice.randint(1, 6) >= striker.get("poison", 7) for _ in range(wounds))
    return sum(dice.randint(1, 6) < target.get("regen", 7) for _ in range(wounds))


def unsteady(unit):
    return unit["stands"] > 1 and not unit.get("fanatic") and unit["left"] <= unit["stands"] * unit["wd"] / 2


def blows(dice, own, enemy, table, attacking):
    flanked, turned = table.get("facing") == "flank", table.get("facing") in ("flank", "rear")
    attacker, defender = (own, enemy) if attacking else (enemy, own)

    def front(unit):
        if unit is defender and flanked:
            return 2 if unit.get("column") else 1
        return unit["stands"] // 2 if unit.get("column") else unit["stands"]

    wall = table.get("position") == "obstacle"
    pikes = defender.get("phalanx") and defender.get("column") and not turned
    charging = attacking and table.get("charge") and not wall and not pikes
    each = own["a"] + own.get("dual", 0) + (own.get("trample", 0) if charging else 0)
    if own.get("column") and not wall and (attacking or not turned):
        each += own["a"] // 2 + own.get("phalanx", 0)
    to_hit = unsteady(enemy) - unsteady(own) + own.get("to_hit", 0)
    if charging:
        to_hit += own.get("shock", 0) + (turned or not defender.get("braced"))
    if own is attacker:
        to_hit += {"flank": 1, "rear": 2}.get(table.get("facing"), 0) - (
            table.get("position") in ("uphill", "obstacle")
        )
    rolled = each * min(front(own), front(enemy) + 2)
    hits = sum(passes(dice, compare(own["cs"], enemy["cs"]), to_hit) for _ in range(rolled))
    return after_hits(
        dice, hits, own["mt"], own.get("to_wound", 0) + (own.get("lance", 0) if charging else 0), own, enemy
    )


def melee_round(dice, attacker, defender, table):
    """Returns the wounds that each dealt, and leaves a removed unit with none left."""
    dealt = blows(dice, attacker, defender, table, True), blows(dice, defender, attacker, table, False)
    defender["left"] -= dealt[0]
    attacker["left"] -= dealt[1]
    winner, loser = (attacker, defender) if dealt[0] > dealt[1] else (defender, attacker)
    if dealt[0] != dealt[1] and winner["left"] > 0 and not loser.get("unbreakable"):
        roll = sum(sorted(dice.randint(1, 6) for _ in range(3 if winner.get("despair") else 2))[-2:])
        margin = 0 if loser.get("stubborn") else abs(dealt[0] - dealt[1])
        if roll == 12 or (roll != 2 and roll + margin > loser["tl"]):
            loser["left"] = 0
    return dealt


def fight(dice, attacker, defender, table):
    """Returns the first round's wounds and removals, and who is standing at the end."""
    sides = [{"left": unit["stands"] * unit["wd"], **unit} for unit in (attacker, defender)]
    dealt = melee_round(dice, *sides, table)
    removed = [side["left"] <= 0 for side in sides]
    for _ in range(7):
        if all(side["left"] > 0 for side in sides):
            melee_round(dice, *sides, {**table, "charge": False})
    return dealt, removed, [side["left"] > 0 for side in sides]
