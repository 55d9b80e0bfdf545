"""The boxes that an event's forms share."""

from typing import Any

import pydantic
from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy

from rules.engine.documents import MAX_NAME, Name, Notes
from rules.engine.events.documents import as_written
from rules.engine.numbers import read_decimal
from rules.engine.refusals import first_refusal


class TextField(forms.CharField):
    """It takes just what the event file can hold, so that an export always imports."""

    as_in_a_file: pydantic.TypeAdapter[str] = pydantic.TypeAdapter(Notes)

    def clean(self, value: object) -> str:
        try:
            return super().clean(self.as_in_a_file.validate_python(value or ""))  # type: ignore[no-any-return]
        except pydantic.ValidationError as invalid:
            raise forms.ValidationError(str(first_refusal(invalid))) from None


class NameField(TextField):
    as_in_a_file = pydantic.TypeAdapter(Name)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": MAX_NAME}


class FigureField(forms.FloatField):
    """A number that can have thousands marks, and up to two decimal places or a half."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {
        "invalid": gettext_lazy("Type a number, such as 1200 or 1200.5."),
        "min_value": gettext_lazy("It cannot be less than %(limit_value)s."),
        "max_value": gettext_lazy("It cannot be more than %(limit_value)s."),
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"size": 8}

    def prepare_value(self, value: object) -> object:
        return number_format(as_written(value)) if isinstance(value, float) else value

    def to_python(self, value: object) -> float | None:  # type: ignore[override]
        text = "" if value is None else str(value).strip()
        if not text:
            return None
        number = read_decimal(text.replace("½", ".5"))  # as a battle writes its score
        if number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number
