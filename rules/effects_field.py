"""The form field for a trait's or an item's effects, for players and the admin alike."""

from collections.abc import Mapping

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from pydantic import TypeAdapter, ValidationError

from rules.engine.legions.effects import MAX_AMOUNT, MAX_EFFECTS, ON_LABELS, WHEN_LABELS, Effects
from rules.engine.numbers import read_number
from rules.engine.refusals import first_refusal
from rules.engine.text import signed

_EFFECTS: TypeAdapter[Effects] = TypeAdapter(Effects)
_AMOUNTS = [(amount, signed(amount)) for amount in range(MAX_AMOUNT, -MAX_AMOUNT - 1, -1) if amount]
_BLANK = {"on": "", "amount": 1, "when": "always", "race": ""}


class EffectsWidget(forms.Widget):
    """A row of menus for each effect. One with nothing chosen under "To" is no effect."""

    use_fieldset = True

    class Media:
        css = {"all": ["css/effects.css"]}
        js = ["js/effects.js"]

    def render(self, name: str, value: object, attrs: object = None, renderer: object = None) -> SafeString:
        effects = value if isinstance(value, list | tuple) else []
        rows = [{**_BLANK, **effect} for effect in effects]
        rows += [_BLANK] * (MAX_EFFECTS - len(rows))
        menus = {"amounts": _AMOUNTS, "on_labels": ON_LABELS.items(), "when_labels": WHEN_LABELS.items()}
        return render_to_string("core/effects.html", {"name": name, "rows": rows, **menus})

    def value_from_datadict(self, data: Mapping[str, object], files: object, name: str) -> object:
        if name in data:  # an import gives them whole
            return data[name]
        rows = ({part: str(data.get(f"{name}-{row}-{part}", "")) for part in _BLANK} for row in range(MAX_EFFECTS))
        return [
            {**row, "amount": read_number(row["amount"]), "race": row["race"] if row["when"] == "against" else ""}
            for row in rows
            if row["on"]
        ]

    def value_omitted_from_data(self, data: object, files: object, name: str) -> bool:
        return False

    def id_for_label(self, id_: str) -> str:
        return ""


class EffectsField(forms.Field):
    widget = EffectsWidget

    def clean(self, value: object) -> list[dict[str, object]]:
        try:
            return [effect.model_dump() for effect in _EFFECTS.validate_python(value or [])]
        except ValidationError as error:
            raise forms.ValidationError(str(first_refusal(error))) from None

    def has_changed(self, initial: object, data: object) -> bool:
        try:
            return self.clean(initial) != self.clean(data)
        except forms.ValidationError:
            return True
