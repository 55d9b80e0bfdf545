"""What the builder's script and buttons post. A game's own fields are checked by its documents: see changes.py."""

import re
from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from armybuilder.builder.changes import FormChange
from armybuilder.builder.services.saving import Stamp
from armybuilder.core.forms import ButtonForm
from armybuilder.games.fields import FormValues

MAX_COUNT = 999_999_999  # of a turn, a version or a step, so that it fits its column

_BAD_STAMP = dict.fromkeys(
    ["required", "invalid", "min_value", "max_value"],
    gettext_lazy("A save needs its tab, turn and version. Reload the page."),
)
_BAD_CATEGORY = dict.fromkeys(["required", "invalid_choice"], gettext_lazy("There is no such category."))
_RUN_OF_TYPING = re.compile(r"\b([a-z_]{1,30}):([0-9]{1,9})\b")


class RedrawForm(ButtonForm):
    """For a request that is answered with the regions that differ from those `held` by the page."""

    held = forms.CharField(required=False)


class SaveForm(RedrawForm):
    """What autosave.js adds to the editor's own controls."""

    tab = forms.RegexField(r"\A[0-9a-z]{1,32}\Z", error_messages=_BAD_STAMP)
    turn = forms.IntegerField(min_value=0, max_value=MAX_COUNT, error_messages=_BAD_STAMP)
    version = forms.IntegerField(min_value=0, max_value=MAX_COUNT, error_messages=_BAD_STAMP)
    runs = forms.CharField(required=False)  # as in "name:3 notes:4"
    base = forms.CharField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self._values = FormValues(dict(data.lists()))

    @property
    def stamp(self) -> Stamp:
        return Stamp(
            tab=self.cleaned_data["tab"],
            turn=self.cleaned_data["turn"],
            version=self.cleaned_data["version"],
            runs=dict(_RUN_OF_TYPING.findall(self.cleaned_data["runs"])),
        )

    @property
    def change(self) -> FormChange:
        return FormChange(self._values.texts("fields"), self._values, base=self.cleaned_data["base"])


class MoveForm(RedrawForm):
    direction = forms.ChoiceField(choices=[("up", "up"), ("down", "down")])
    open = forms.IntegerField(required=False)  # the id of the unit whose page this is


class StepForm(ButtonForm):
    """The number of the step that the Undo or Redo button showed."""

    step = forms.IntegerField(min_value=0, max_value=MAX_COUNT)


class AddUnitForm(ButtonForm):
    def __init__(self, data: QueryDict, categories: Iterable[str]) -> None:
        super().__init__(data)
        choices = [(category, category) for category in categories]
        self.fields["category"] = forms.ChoiceField(choices=choices, error_messages=_BAD_CATEGORY)
