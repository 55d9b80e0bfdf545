"""The forms that start a battle and make its taps."""

import re

import pydantic
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.armies.loading import load
from armybuilder.battles.loading import StoredSide, TypedInEnemy
from armybuilder.core.access import behind_pasted_link
from armybuilder.core.forms import ButtonForm
from armybuilder.core.links import token_in
from armybuilder.models import Army
from armybuilder.sharing.snapshots import ENGLISH_FORMAT, Snapshot, roster_in, to_snapshot
from rules.engine.documents import MAX_NAME, MAX_POINTS_LIMIT
from rules.engine.legions.taps import Tap
from rules.engine.numbers import read_number
from rules.engine.refusals import first_refusal
from rules.engine.roster import Roster
from rules.number_field import WholeNumberField

_TAP_ID = re.compile(r"[\w.-]{1,40}", re.ASCII)


class OpponentForm(forms.Form):
    link = forms.CharField(
        label=gettext_lazy("Their share link"),
        required=False,
        help_text=gettext_lazy("A read-only or frozen link from this site."),
    )
    name = forms.CharField(label=gettext_lazy("Or their army's name"), required=False, max_length=MAX_NAME)
    points = WholeNumberField(
        label=gettext_lazy("And its points"),
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        help_text=gettext_lazy("Empty means the same as yours. You can type their units in as you meet them."),
    )

    def __init__(self, own: Roster, data: QueryDict | None) -> None:
        super().__init__(data)
        self.own = own

    def clean_link(self) -> Snapshot | None:
        if not self.cleaned_data["link"]:
            return None
        snapshot = _snapshot_behind(token_in(self.cleaned_data["link"]))
        if snapshot is None:
            raise forms.ValidationError(
                _("No army on this site has that link. Ask for the read-only link under Share.")
            )
        roster = roster_in(snapshot)
        if roster.is_list or roster.game != self.own.game:
            raise forms.ValidationError(_("That link is not to a %(game)s army.") % {"game": self.own.game})
        return snapshot

    @property
    def enemy(self) -> StoredSide:
        linked: Snapshot | None = self.cleaned_data["link"]
        if linked:
            return linked
        return TypedInEnemy(
            format=ENGLISH_FORMAT,
            name=self.cleaned_data["name"] or _("The enemy"),
            points=self.cleaned_data["points"] or self.own.total,
        )


def _snapshot_behind(token: str) -> Snapshot | None:
    found = behind_pasted_link(token)
    if isinstance(found, Army):
        return to_snapshot(load(found))
    return found.snapshot if found else None


class TapRequestForm(ButtonForm):
    """What battle.js sends beside a tap. With no `do` there is no tap, and it only asks what has changed."""

    do = forms.CharField(required=False, strip=False)
    id = forms.CharField(required=False, strip=False)
    held = forms.CharField(required=False)  # the digests of the regions that the page has

    @property
    def has_tap(self) -> bool:
        return "do" in self.data

    def clean_id(self) -> str:
        tap_id: str = self.cleaned_data["id"]
        if self.has_tap and not _TAP_ID.fullmatch(tap_id):
            raise forms.ValidationError(_("A tap needs its id. Reload the page."))
        return tap_id


class FigureField(forms.Field):
    """Empty is zero. What is no number stays text, for the Tap to refuse in its own words."""

    def to_python(self, value: str | None) -> int | str | None:
        return read_number(value or "", blank=0)


class FiguresField(forms.Field):
    """Several boxes of one name, each read as a FigureField is."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int | str | None]:
        return [read_number(text, blank=0) for text in value or []]


class TapForm(forms.Form):
    """The fields of a Tap, which does the checking. A player types some of them, so a fault is shown on the page."""

    do = forms.Field(required=False)
    side = FigureField(required=False)
    unit = FigureField(required=False)
    which = FigureField(required=False)
    amount = FigureField(required=False)
    name = forms.CharField(required=False, strip=False)
    figures = FiguresField(required=False)

    tap: Tap  # once it is valid

    def clean(self) -> None:
        try:
            self.tap = Tap.model_validate(self.cleaned_data)
        except pydantic.ValidationError as error:
            is_the_name = error.errors()[0]["loc"] == ("name",)
            wording = _("The name was refused. %(why)s") if is_the_name else _("A figure was refused. %(why)s")
            raise forms.ValidationError(wording % {"why": first_refusal(error)}) from None

    @property
    def fault(self) -> str:
        first_field_errors = next(iter(self.errors.values()))
        return str(first_field_errors[0])
