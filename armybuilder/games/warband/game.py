import re

from armybuilder.core.numbers import read_number
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    common_unit_fields,
    flag_field,
)
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Table, reminders
from rules.engine import warband
from rules.engine.messages import Message
from rules.engine.roster import Card, Roster
from rules.engine.text import BLANKS, fold
from rules.engine.warband import PROFILE, Army, Model, Unit


def _models(unit: Unit, values: FormValues) -> Unit:
    def model(row: dict[str, str], before: tuple[str, ...]) -> dict[str, object]:
        figures = {key: read_number(row[key].removesuffix("+")) for key in ("count", *PROFILE, "sv")}
        no_save = {"sv": None} if fold(row["sv"]) in (*BLANKS, "7", "7+") else {}
        typed = [part.strip() for part in re.split(r",(?![^(]*\))", row["abilities"][:5000]) if part.strip()]
        # An imported ability can hold a comma, and stays whole until the text is changed.
        abilities = before if row["abilities"] == ", ".join(before) else typed
        return {
            "name": row["name"],
            "points": read_number(row["points"], 0),
            **figures,
            **no_save,
            "abilities": abilities,
        }

    held = {", ".join(model.abilities): model.abilities for model in unit.models}
    rows = values.rows("model", list(Model.model_fields))
    return unit.changed(models=[model(row, held.get(row["abilities"], ())) for row in rows])


FIELDS: Fields[Unit] = {
    **common_unit_fields(),
    "leader": flag_field("leader", "the leader"),
    "models": Field("the models", _models),
}


def _blank(army: Army, category: str, catalogue: None) -> Unit:
    return Unit(leader=category == "leader", models=(Model(count=1 if category == "leader" else 2),))


def _lines(models: tuple[Model, ...]) -> list[tuple[Model, list[tuple[str, str, int]]]]:
    return [(model, [(stat, label, getattr(model, stat)) for stat, label in PROFILE.items()]) for model in models]


def _reference(catalogue: None) -> list[Table]:
    building = {
        "The leader": "Exactly one unit is the leader, and it has one model. Every other unit has two or more.",
        "Abilities": "Muster flags an ability that only some of a unit's models have, since some, "
        "such as Infiltrate, then lapse.",
        **warband.RULES,
        "Our ruling on saves": "Where two saves are as common as each other, the worse comes first.",
    }
    scenarios = {
        "Meeting": "A plain fight.",
        "Slave Raid": "D6 civilians (WS 2, BS 2, S 3, T 3, W 1, I 3, A 1, Ld 6, "
        'Sv 5+) stand within 6" of the centre. A model within 2" leads them.',
        "Assault": "The higher-rated warband attacks, from any edges. "
        'The defender sets up within 6" of the centre, with up to four barricades (5+ cover).',
    }
    table = "The table is 3' to 4' square, the sides begin at least 24\" apart, and there is no turn limit."
    return [reminders("Units", building.items()), reminders("Scenarios", scenarios.items(), table)]


class Warband(Game[Army, Unit, None]):
    title = warband.TITLE
    settings_model = warband.ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/warband"
    noun = Message("warband")
    holds = (
        "A fan skirmish campaign in the Path to Glory style. "
        "Muster holds its unit rules and scenarios, and works out "
        "each mixed unit's profile and the break point."
    )
    supply = "Muster holds no profiles or prices, so you type them. A new model's figures are only placeholders."
    start_label = Message("New warband")

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: Unit, army: Army, catalogue: None) -> Card:
        return warband.card(unit, army, catalogue)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: None) -> Roster:
        return warband.roster(army, cards, catalogue)

    def unit_fields(self, catalogue: None) -> Fields[Unit]:
        return FIELDS

    def blank_unit(self, army: Army, category: str, catalogue: None) -> Unit:
        return _blank(army, category, catalogue)

    def regions(self, army: Army, index: int, roster: Roster, catalogue: None) -> list[Region]:
        return side_pane(army, index, roster, catalogue)

    def form_context(self, unit: Unit, catalogue: None) -> dict[str, object]:
        return {"lines": _lines(unit.models), "new_lines": _lines((Model(),))}

    def reference_tables(self, catalogue: None) -> list[Table]:
        return _reference(catalogue)
