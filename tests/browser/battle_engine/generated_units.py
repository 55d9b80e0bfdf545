"""Random units, legal or not, from the book and from random inventions, as the army file has them."""

from typing import get_args

from rules.engine.legions import effects
from rules.engine.legions.catalogue import book
from rules.engine.legions.stats import STATS

RACES = ("Human", "Elf", "Goblin", "Vermin", "Troll", "Skeleton")  # few, so that a foe of one often meets it
# The odds leave these out, and test_leadership.py has examples of them.
NOT_IN_THE_ODDS = ("Taskmaster's Lash",)


def _some(random, choices, most):
    return random.sample(list(choices), random.randint(0, most))


def _names(entries):
    return [entry.name for entry in entries.values() if entry.name not in NOT_IN_THE_ODDS]


def _effects(random):
    chosen = []
    for on in random.sample(get_args(effects.On), 3):
        effect = {"on": on, "amount": random.choice([-3, -1, 1, 2]), "when": random.choice(get_args(effects.When))}
        if effect["when"] == "against":
            effect["race"] = random.choice(RACES)
        chosen.append(effect)
    return chosen


def _item(random, number):
    figures = {
        "combat_skill": 2, "might": 3, "to_hit": 1, "to_wound": 1, "shooting_to_hit": 1, "shot_at": -2,
        "break_dice": 4, "steady": True, "great_weapon": True, "traits": ["Shock 2"], "effects": _effects(random),
    }  # fmt: skip
    item = {"name": f"Relic {number}", "kind": random.choice(["weapon", "weapon", "banner", "arcane"])}
    if random.random() < 0.4:
        item |= {"against_race": random.choice(RACES), "against_combat_skill": number % 3, "against_to_wound": 2}
    return item | dict(random.sample(list(figures.items()), 3))


def inventions(random):
    return {
        "traits": [{"name": f"Knack {number}", "effects": _effects(random)} for number in range(10)],
        "items": [_item(random, number) for number in range(10)],
        "melee_weapons": [
            {"name": "Flail", "attacks": 2, "to_wound": 2},
            {"name": "Boar Spear", "braces": True, "charging_to_wound": 2},
        ],
        "missile_weapons": [{"name": "Jezzail", "might": 7, "long": 36, "move_or_fire": True}],
        "war_machines": [{"name": "Mortar", "might": 5, "long": 48, "long_hits": "2D6-2"}],
    }


def unit(random, invented):
    catalogue = book()

    def with_invented(section):
        return _names(getattr(catalogue, section)) + [entry["name"] for entry in invented[section]]

    kind = random.choice(["multi", "multi", "multi", "single", "character", "character"])
    stats = _some(random, STATS.values(), 4)
    shooting = with_invented(random.choice(["missile_weapons", "missile_weapons", "war_machines"]))
    knacks = [trait["name"] for trait in invented["traits"]]
    return {
        "race": random.choice(RACES),
        "kind": kind,
        "stands": random.choice([4, 6]) if kind == "multi" else 1,
        "base_width": random.choice([20, 30, 40, 60]),
        "stats": {stat.key: random.randint(stat.lowest, min(stat.cap + 1, stat.highest)) for stat in stats},
        "armour": _some(random, _names(catalogue.armour), 2),
        "weapons": _some(random, with_invented("melee_weapons"), 2) + _some(random, shooting, 2),
        "traits": _some(random, _names(catalogue.grades), 6) + _some(random, knacks, 2),
        "items": _some(random, with_invented("items"), 4),
    }
