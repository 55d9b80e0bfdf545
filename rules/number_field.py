"""The form field for a whole number, for players and the admin alike."""

from django import forms

from rules.engine.numbers import read_number


class WholeNumberField(forms.IntegerField):
    """A box for a number that can have thousands marks."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, object]:
        return {"size": 8}

    def to_python(self, value: object) -> int | None:
        number = read_number(value) if isinstance(value, str) else value
        if isinstance(number, str):  # Django would read 2.0 as 2
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(number)
