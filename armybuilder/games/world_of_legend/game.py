from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    common_unit_fields,
    flag_field,
    number_field,
    text_field,
    ticked_field,
)
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Row, Table, reminders
from rules.engine import world_of_legend as rules
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster
from rules.engine.world_of_legend import ARMOUR, GROUPS, HIDE, SPECIAL_RULES, TROOP_TYPES, WEAPONS, Army, Unit


def _slug(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalpha())


def _special_rules(unit: Unit, values: FormValues) -> Unit:
    names = values.ticked("special_rules", tuple(unit.rules))
    typed = {
        name: values.text(f"x_{_slug(name)}", unit.rules.get(name, "")).strip() or "1" * (name == HIDE)
        for name in names
    }
    return unit.changed(special_rules=[f"{name} ({value})" if value else name for name, value in typed.items()])


FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    **{name: text_field(name, f"the {name.replace('_', ' ')}") for name in ("troop_type", "armour")},
    **{
        name: number_field(name, f"the {name.replace('_', ' ')}")
        for name in ("models", "frontage", "points_per_model", "wounds")
    },
    **{name: flag_field(name, f"the {name}") for name in ("shield", "barding", "wizard")},
    "weapons": ticked_field("weapons", "the weapons"),
    "special_rules": Field("the special rules", _special_rules),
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
        *(Region(name, "builder/regions/chip_row.html", row) for name, row in rows.items()),
        Region("values", "games/world_of_legend/regions/rule_values.html", values),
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
            "Weapons",
            {name: rules.weapon_text(name) + only[name] for name in WEAPONS}.items(),
            "S is the wielder's strength.",
        ),
        reminders(
            "Special rules", SPECIAL_RULES.items(), "Reminders, not the rules in full. X is the value in brackets."
        ),
        reminders("Our rulings", rulings.items()),
    ]


class WorldOfLegend(Game[Army, Unit, None]):
    title = rules.TITLE
    settings_model = rules.ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/world_of_legend"
    unit_noun = Message("regiment")
    holds = (
        f"A rank-and-file game. Muster holds its troop types, weapons, "
        f"armour and {len(SPECIAL_RULES)} special rules, "
        "and works out unit strength, rank bonus and armour value."
    )
    supply = "Muster holds no army lists or prices, so you type each regiment's size, wounds and points."

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return rules.card(unit, army, catalogue)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return rules.roster(army, cards, catalogue)

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        return _blank(army, category, catalogue)

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return _regions(army, index, roster, catalogue)

    def form_context(self, unit: Unit, catalogue: None) -> dict[str, object]:
        return {"troop_types": TROOP_TYPES, "most_models": rules.MAX_MODELS}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return _reference(catalogue)
