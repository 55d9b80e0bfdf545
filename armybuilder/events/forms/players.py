"""A player's name, their army, and the organiser's answer to it."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.core.access import behind_pasted_link
from armybuilder.core.links import token_in
from armybuilder.events.forms.fields import NameField, TextField
from armybuilder.events.handed_in import army_file_of, choices_of_army, choices_of_file
from armybuilder.models import Army, Entrant, FrozenRoster
from armybuilder.sharing.snapshots import FrozenChoices, choices_in
from rules.engine.files import BadFile

MAX_NOTE = 500  # characters


class NameForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"), error_messages={"required": gettext_lazy("Type a name.")})


class JoiningForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"), error_messages={"required": gettext_lazy("Type a name.")})


class NamesForm(forms.Form):
    names = TextField(label=gettext_lazy("Names, one to a line"), widget=forms.Textarea({"rows": 2}))

    def clean_names(self) -> list[str]:
        lines = self.cleaned_data["names"].splitlines()
        return [NameField().clean(line) for line in lines if line.strip()]


class HandInForm(forms.Form):
    army = forms.ChoiceField(required=False)  # the slug of one of the visitor's own
    link = forms.CharField(
        label=gettext_lazy("Or the army's share link"),
        required=False,
        help_text=gettext_lazy("A read-only or frozen link from this site. If you give one, it is what is handed in."),
    )

    def __init__(self, data: QueryDict | None, own_armies: Sequence[Army]) -> None:
        super().__init__(data)
        self.own_armies = {army.slug: army for army in own_armies}
        menu = self.fields["army"]
        assert isinstance(menu, forms.ChoiceField)
        menu.choices = [(slug, slug) for slug in self.own_armies]
        menu.error_messages["invalid_choice"] = _("That army is no longer among yours.")

    def clean_link(self) -> Army | FrozenChoices | None:
        link = self.cleaned_data["link"]
        if not link:
            return None
        found = behind_pasted_link(token_in(link))
        if found is None:
            raise forms.ValidationError(_("That is not a read-only or frozen link of this site."))
        return _at_todays_prices(found) if isinstance(found, FrozenRoster) else found

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["link"] and not self.cleaned_data["army"]:
            self.add_error("army", _("Pick an army, or give its link."))

    @property
    def own_army(self) -> Army | None:
        return None if self.cleaned_data["link"] else self.own_armies[self.cleaned_data["army"]]

    def choices(self) -> FrozenChoices:
        source = self.own_army or self.cleaned_data["link"]
        return choices_of_army(source) if isinstance(source, Army) else source


def _at_todays_prices(frozen: FrozenRoster) -> FrozenChoices:
    """Or an army that was frozen before a price rose would have more than the others."""
    choices = choices_in(frozen.snapshot)
    if choices is None:
        raise forms.ValidationError(_("That roster is too old to be checked again. Give the army's read-only link."))
    try:
        return choices_of_file(army_file_of(choices))
    except BadFile as refusal:
        raise forms.ValidationError(str(refusal)) from None


class ReviewForm(forms.Form):
    note = TextField(
        label=gettext_lazy("A note for the player"),
        required=False,
        max_length=MAX_NOTE,
        widget=forms.Textarea({"rows": 2}),
    )
    verdict = forms.TypedChoiceField(choices=Entrant.Review.choices[1:], coerce=Entrant.Review)
    seen = forms.CharField(required=False)  # the stamp of the army that the page showed

    def clean(self) -> None:
        if self.cleaned_data.get("verdict") == Entrant.Review.SENT_BACK and self.cleaned_data.get("note") == "":
            self.add_error("note", _("Say what they should change."))
