from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ValidationError

from armybuilder.core.forms import ID, MAX_QUERY, ButtonForm
from armybuilder.editions.shelf import Book
from armybuilder.models import Army
from rules.engine.books import BookSettings
from rules.engine.legions.planner.brief import MOST_COPIES, USUAL_COPIES
from rules.engine.messages import Message
from rules.engine.refusals import first_refusal
from rules.number_field import WholeNumberField

MAX_NOTE = 300  # characters


class BookChoiceForm(ButtonForm):
    """A book's slug. One that is not on the visitor's shelf is no fault: it may have been deleted since."""

    list = forms.CharField(required=False)


class ShelfSearchForm(BookChoiceForm):
    q = forms.CharField(required=False)

    def clean_q(self) -> str:
        query: str = self.cleaned_data["q"]
        return query[:MAX_QUERY]


class TroopTypeForm(ButtonForm):
    """A button has one value, so this is the book's slug, a colon and the troop type's key."""

    troop_type = forms.CharField(required=False)

    def clean_troop_type(self) -> tuple[str, str]:
        book_slug, _colon, key = self.cleaned_data["troop_type"].partition(":")
        return book_slug, key


class SaveToBookForm(forms.Form):
    """One of the player's books, or with none the name of a new one."""

    list = forms.CharField(required=False)
    name = forms.CharField(required=False, strip=False)

    def __init__(self, books: Sequence[Book], data: QueryDict | None) -> None:
        super().__init__(data)
        self.books = books

    def clean_list(self) -> Army | None:
        return next((book.rows for book in self.books if book.slug == self.cleaned_data["list"]), None)

    def clean_name(self) -> str:
        if self.cleaned_data.get("list"):
            return ""
        try:
            return BookSettings(name=self.cleaned_data["name"]).name
        except ValidationError as error:
            wording = _("The book's name was refused. %(why)s")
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


class WishesForm(BookChoiceForm):
    """What a player asks of Finish my army. A lock is a unit's id, and one of a unit that has gone is no fault."""

    figures = forms.BooleanField(required=False)
    lock = forms.Field(required=False, widget=forms.MultipleHiddenInput)


class ProposalForm(ButtonForm):
    proposal = forms.CharField(required=False)  # its key


class UpdateForm(ButtonForm):
    update = forms.RegexField(ID)  # its key


class PublishForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("What is new"),
        help_text=gettext_lazy("One line, for those who follow the book. It can have up to 300 characters."),
        required=False,
        max_length=MAX_NOTE,
    )

    def clean_note(self) -> str:
        return " ".join(self.cleaned_data["note"].split())
