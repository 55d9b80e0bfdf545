"""What the builder's commands post. What a player typed is checked by the game's documents: see services/fields.py."""

from django import forms

from armybuilder.builder.services.fields import Edit
from armybuilder.core.forms import ID, ButtonForm
from armybuilder.games.fields import Entered

MAX_STEP_NUMBER = 999_999_999  # so that it fits its column
MAX_KEY = 200  # characters


class TypedField(forms.CharField):
    """Passes text on as it was typed, so that its document can refuse it in a player's words."""

    def __init__(self) -> None:
        super().__init__(required=False, strip=False)
        self.validators.clear()


class CommandForm(ButtonForm):
    """What every command has."""

    id = forms.RegexField(ID)
    opens_from = forms.CharField(required=False)  # a new unit opens, if its player is still on this page


class RowForm(ButtonForm):
    rows = forms.CharField(max_length=MAX_KEY)
    row = forms.RegexField(ID)


class EditForm(ButtonForm):
    field = forms.CharField(max_length=MAX_KEY)
    key = forms.CharField(max_length=MAX_KEY, required=False)
    off = forms.BooleanField(required=False)
    text = TypedField()
    was = TypedField()
    run = forms.RegexField(ID, required=False)
    rows = forms.CharField(max_length=MAX_KEY, required=False)
    row = forms.RegexField(ID, required=False)

    @property
    def edit(self) -> Edit:
        data = self.cleaned_data
        entered = Entered(key=data["key"], on=not data["off"], text=data["text"])
        return Edit(data["field"], entered, data["was"], data["run"], data["rows"], data["row"])


class AddUnitForm(ButtonForm):
    category = forms.CharField(max_length=MAX_KEY)


class MoveForm(ButtonForm):
    direction = forms.ChoiceField(choices=[("up", "up"), ("down", "down")])


class StepForm(ButtonForm):
    """The number of the step that the button named. It names none while other commands are waiting."""

    step = forms.IntegerField(min_value=0, max_value=MAX_STEP_NUMBER, required=False)


class RulesSeenForm(ButtonForm):
    revision = forms.CharField(max_length=MAX_KEY)
