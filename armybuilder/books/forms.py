from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import ValidationError

from armybuilder.books.shelf import ShelvedList, find_list
from armybuilder.core.forms import ButtonForm
from armybuilder.models import Army
from rules.engine.legions.design import ListSettings
from rules.engine.legions.finishing import MOST_COPIES, USUAL_COPIES
from rules.engine.messages import Message
from rules.engine.numbers import read_number
from rules.engine.refusals import first_refusal
from rules.number_field import WholeNumberField

MOST_OF_QUERY = 100  # characters


class ListChoiceForm(ButtonForm):
    """A list's slug. One that is not on the visitor's shelf is no fault: it may have been deleted since."""

    list = forms.CharField(required=False)


class SearchForm(ListChoiceForm):
    q = forms.CharField(required=False)

    def clean_q(self) -> str:
        query: str = self.cleaned_data["q"]
        return query[:MOST_OF_QUERY]


class TroopTypeForm(ButtonForm):
    """A button has one value, so this is the list's slug, a colon and the troop type's id."""

    troop_type = forms.CharField(required=False)

    def clean_troop_type(self) -> tuple[str, int | None]:
        list_slug, _colon, digits = self.cleaned_data["troop_type"].partition(":")
        troop_type_id = read_number(digits)
        return list_slug, troop_type_id if isinstance(troop_type_id, int) else None


class SaveToListForm(forms.Form):
    """One of the player's lists, or with none the name of a new one."""

    list = forms.CharField(required=False)
    name = forms.CharField(required=False, strip=False)

    def __init__(self, lists: Sequence[ShelvedList], data: QueryDict | None) -> None:
        super().__init__(data)
        self.lists = lists

    def clean_list(self) -> Army | None:
        return find_list(self.lists, self.cleaned_data["list"])

    def clean_name(self) -> str:
        if self.cleaned_data.get("list"):
            return ""
        try:
            return ListSettings(name=self.cleaned_data["name"]).name
        except ValidationError as error:
            wording = _("The list's name was refused. %(why)s")
            raise forms.ValidationError(wording % {"why": first_refusal(error)}) from None

    @property
    def then_edit(self) -> bool:
        """Whether its second button was pressed, which has a name and no value."""
        return "then_edit" in self.data


class CopiesForm(forms.Form):
    """The most units of one troop type that a finished army can have."""

    CHOICES = range(1, MOST_COPIES + 1)
    FAULT = Message("The cap on copies must be from 1 to %(most)s.", most=MOST_COPIES)

    copies = WholeNumberField(required=False, min_value=1, max_value=MOST_COPIES)

    @property
    def chosen(self) -> int | None:
        """None if it is not one of the choices."""
        if not self.is_valid():
            return None
        return self.cleaned_data["copies"] or USUAL_COPIES


class ProposalForm(ButtonForm):
    proposal = forms.CharField(required=False)  # its key
