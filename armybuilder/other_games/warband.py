import re
from functools import partial

from django.http import QueryDict

from armybuilder.editing import COPIES, NAME_AND_NOTES, Fields, number, posted_rows, set_flag
from armybuilder.game import Game
from armybuilder.other_games.common import reminders, side_pane
from armybuilder.reference import Table
from rules import warband
from rules.text import BLANKS, fold
from rules.warband import PROFILE, Army, Model, Unit


def _models(unit: Unit, posted: QueryDict) -> Unit:
    def model(row: dict[str, str], before: tuple[str, ...]) -> dict[str, object]:
        figures = {key: number(row[key].removesuffix("+")) for key in ("count", *PROFILE, "sv")}
        no_save = {"sv": None} if fold(row["sv"]) in (*BLANKS, "7", "7+") else {}
        typed = [part.strip() for part in re.split(r",(?![^(]*\))", row["abilities"][:5000]) if part.strip()]
        # An imported ability can hold a comma, and stays whole until the text is changed.
        abilities = before if row["abilities"] == ", ".join(before) else typed
        return {"name": row["name"], "points": number(row["points"], 0), **figures, **no_save, "abilities": abilities}

    held = {", ".join(model.abilities): model.abilities for model in unit.models}
    rows = posted_rows(posted, "model", list(Model.model_fields))
    return unit.changed(models=[model(row, held.get(row["abilities"], ())) for row in rows])


FIELDS: Fields[Unit] = {
    **NAME_AND_NOTES,
    **COPIES,
    "leader": ("the leader", partial(set_flag, "leader")),
    "models": ("the models", _models),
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
    return [reminders("Units", building), reminders("Scenarios", scenarios, table)]


GAME = Game(
    title=warband.TITLE,
    settings=warband.ArmySettings,
    army=Army,
    unit=Unit,
    card=warband.card,
    roster=warband.roster,
    templates="warband",
    unit_fields=lambda catalogue: FIELDS,
    blank=_blank,
    regions=side_pane,
    form_context=lambda unit, catalogue: {"lines": _lines(unit.models), "new_lines": _lines((Model(),))},
    holds="A fan skirmish campaign in the Path to Glory style. "
    "Muster holds its unit rules and scenarios, and works out "
    "each mixed unit's profile and the break point.",
    supply="Muster holds no profiles or prices, so you type them. A new model's figures are only placeholders.",
    reference=_reference,
    noun="warband",
)
