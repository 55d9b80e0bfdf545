"""The boxes of one troop type's line."""

from django import forms
from django.utils.translation import gettext_lazy

from rules.engine.figures import MAX_FIGURES, MAX_PER_STAND, Owned
from rules.engine.numbers import read_number


class CountField(forms.IntegerField):
    default_error_messages = {
        "invalid": gettext_lazy("Type a whole number."),
        "min_value": gettext_lazy("It cannot be less than %(limit_value)s."),
        "max_value": gettext_lazy("It cannot be more than %(limit_value)s."),
    }

    def to_python(self, value: object) -> int | None:
        number = read_number(str(value or ""))
        if isinstance(number, str):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


class LineForm(forms.Form):
    """It only validates. The page draws its boxes in a loop, which is ten times as quick as Django's widgets."""

    was = forms.RegexField(r"\A[0-9]{1,4} [0-9]{1,4} [1-9][0-9]?\Z")  # what the page showed: see `as_seen`
    owned = CountField(min_value=0, max_value=MAX_FIGURES, required=False)
    painted = CountField(min_value=0, max_value=MAX_FIGURES, required=False)
    per_stand = CountField(min_value=1, max_value=MAX_PER_STAND, required=False)

    @property
    def seen(self) -> Owned | None:
        """None if the page had no such line."""
        return None if "was" in self.errors else Owned(*map(int, self.cleaned_data["was"].split()))

    def typed(self, blank: Owned) -> Owned:
        """For a valid form. An empty box means what it shows in grey."""
        return Owned(*(self.cleaned_data[field] or usual for field, usual in blank._asdict().items()))


def as_seen(figures: Owned) -> str:
    return " ".join(map(str, figures))
