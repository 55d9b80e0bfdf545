from functools import partial

from django.http import QueryDict

from armybuilder.designer.chips import Chip, ChipRow
from armybuilder.editing import COPIES, NAME_AND_NOTES, Fields, set_flag, set_number, set_text, set_ticked, ticked
from armybuilder.game import Game
from armybuilder.other_games.common import reminders, side_pane
from armybuilder.reference import Row, Table
from armybuilder.regions import Region
from rules import world_of_legend as rules
from rules.roster import Roster
from rules.world_of_legend import ARMOUR, GROUPS, HIDE, SPECIAL_RULES, TROOP_TYPES, WEAPONS, Army, Unit


def _slug(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalpha())


def _special_rules(unit: Unit, posted: QueryDict) -> Unit:
    names = ticked(tuple(unit.rules), posted, "special_rules")
    values = {
        name: posted.get(f"x_{_slug(name)}", unit.rules.get(name, "")).strip() or "1" * (name == HIDE) for name in names
    }
    return unit.changed(special_rules=[f"{name} ({value})" if value else name for name, value in values.items()])


FIELDS: Fields[Unit] = {
    **NAME_AND_NOTES,
    **COPIES,
    **{name: (f"the {name.replace('_', ' ')}", partial(set_text, name)) for name in ("troop_type", "armour")},
    **{
        name: (f"the {name.replace('_', ' ')}", partial(set_number, name))
        for name in ("models", "frontage", "points_per_model", "wounds")
    },
    **{name: (f"the {name}", partial(set_flag, name)) for name in ("shield", "barding", "wizard")},
    "weapons": ("the weapons", partial(set_ticked, "weapons")),
    "special_rules": ("the special rules", _special_rules),
}


def _blank(army: Army, category: str, catalogue: None) -> Unit:
    name, kind = next(item for item in TROOP_TYPES.items() if item[1]["group"] == category)
    return Unit(troop_type=name, models=2 * kind.get("rank", 0) or 1, frontage=kind.get("rank", 1))


def _regions(army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
    unit = army.units[index]

    def weapons(ranged: bool) -> ChipRow:
        names = [name for name, weapon in WEAPONS.items() if ("range" in weapon) == ranged]
        return ChipRow(
            [
                Chip(
                    "weapons",
                    n,
                    n,
                    n in unit.weapons,
                    tip=rules.weapon_text(n),
                    warning=rules.weapon_fault(n, unit.troop_type),
                )
                for n in names
            ]
        )

    armour = [
        Chip("armour", n, n, n == unit.armour, tip=f"Armour value {value}+.", type="radio")
        for n, value in ARMOUR.items()
    ]
    armour += [
        Chip(flag, "on", flag.capitalize(), getattr(unit, flag), tip="One better.") for flag in ("shield", "barding")
    ]
    special = [Chip("special_rules", n, n, n in unit.rules, tip=text, folded=True) for n, text in SPECIAL_RULES.items()]
    values = [
        (f"x_{_slug(name)}", name, x, SPECIAL_RULES[name])
        for name, x in unit.rules.items()
        if x or rules.takes_value(name)
    ]
    rows = {"armour": ChipRow(armour), "combat": weapons(False), "missile": weapons(True), "special": ChipRow(special)}
    return [
        *(Region(name, "chip_row", row) for name, row in rows.items()),
        Region("values", "rule_values", values),
        *side_pane(army, index, roster, catalogue),
    ]


def _reference(catalogue: None) -> list[Table]:
    types = [
        Row(
            "",
            name,
            (kind.get("rank", "–"), kind.get("max_bonus", 0), kind.get("strength", "its wounds")),
            GROUPS[kind["group"]],
        )
        for name, kind in TROOP_TYPES.items()
    ]
    only = {
        name: f" Only for: {', '.join(GROUPS[g] for g in w['only'])}." if "only" in w else ""
        for name, w in WEAPONS.items()
    }
    rulings = {
        "Rank bonus": "We count the ranks behind the first that hold enough models. Horde lifts the most by one.",
        "Shields": "Our source both forbids a shield beside a two-handed weapon and allows it against shooting. "
        "We leave it out in combat alone.",
        "Groups": "Which troop types are infantry, cavalry and so on is our reading of their names.",
    }
    return [
        Table("Troop types", ("Models a rank", "Most bonus", "Strength a model"), types),
        Table(
            "Armour",
            ("Value",),
            [Row("", n, (f"{value}+",)) for n, value in ARMOUR.items()],
            "A shield and barding are each one better, and Armoured Hide X better, to 2+ at best.",
        ),
        reminders(
            "Weapons", {name: rules.weapon_text(name) + only[name] for name in WEAPONS}, "S is the wielder's strength."
        ),
        reminders("Special rules", SPECIAL_RULES, "Reminders, not the rules in full. X is the value in brackets."),
        reminders("Our rulings", rulings),
    ]


GAME = Game(
    title=rules.TITLE,
    settings=rules.ArmySettings,
    army=Army,
    unit=Unit,
    card=rules.card,
    roster=rules.roster,
    templates="world_of_legend",
    unit_fields=lambda catalogue: FIELDS,
    blank=_blank,
    regions=_regions,
    form_context=lambda unit, catalogue: {"troop_types": TROOP_TYPES, "most_models": rules.MAX_MODELS},
    holds=f"A rank-and-file game. Muster holds its troop types, weapons, "
    f"armour and {len(SPECIAL_RULES)} special rules, "
    "and works out unit strength, rank bonus and armour value.",
    supply="Muster holds no army lists or prices, so you type each regiment's size, wounds and points.",
    reference=_reference,
    unit_noun="regiment",
)
