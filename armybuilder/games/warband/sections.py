"""The controls of a warband unit's form."""

from armybuilder.games.controls import NEW_ROW, Box, Change, Group, Option, Row, Rows, Section
from armybuilder.games.unit_form import OpenUnit, copies_stepper, in_copies
from armybuilder.games.warband.fields import MODEL_FIELDS, abilities_text
from rules.engine.messages import Message, joined
from rules.engine.warband import PROFILE, Army, Model, Unit


def sections(unit: OpenUnit[Army, Unit]) -> list[Section]:
    design = unit.design
    rows = [
        _model_row(row, model, removal=unit.change_of(-model.cost) if len(design.models) > 1 else None)
        for row, model in zip(unit.row_ids["models"], design.models, strict=True)
    ]
    models = Rows(
        field="models",
        rows=tuple(rows),
        blank=_model_row(NEW_ROW, Model()),
        add_label=Message("Add a kind of model"),
        remove_label=Message("Remove this kind of model"),
    )
    leader = Option("leader", "", Message("The warband's leader"), design.leader, rule=Message("A leader goes alone."))
    role = joined(", ", [leader.label if design.leader else "", in_copies(design.copies)])
    return [
        Section("models", Message("Models"), [Group([models])], summary=unit.card.summary),
        Section("size", Message("Role"), [Group([leader, copies_stepper(unit.card)])], summary=role),
    ]


def _model_row(row: str, model: Model, removal: Change | None = None) -> Row:
    cells = (
        Box("name", MODEL_FIELDS["name"].label, model.name, placeholder=Message("Its name"), row=row),
        *(_figure(row, model, field) for field in ("count", "points", *PROFILE, "sv")),
        Box(
            "abilities",
            MODEL_FIELDS["abilities"].label,
            abilities_text(model),
            placeholder=Message("Use commas"),
            row=row,
        ),
    )
    return Row(row, cells, removal)


def _figure(row: str, model: Model, field: str) -> Box:
    return Box(field, MODEL_FIELDS[field].label, getattr(model, field), "number", row=row)
