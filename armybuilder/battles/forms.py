"""The forms that start a battle, and what its page sends."""

from collections.abc import Sequence

import pydantic
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.armies.loading import load
from armybuilder.battles.loading import StoredSide, TypedInEnemy
from armybuilder.battles.opponents import OwnArmy, SampleArmy, handed_back
from armybuilder.battles.services import MAX_TAP_BYTES
from armybuilder.core.access import behind_pasted_link
from armybuilder.core.errors import Refused
from armybuilder.core.forms import ButtonForm
from armybuilder.core.links import token_in
from armybuilder.models import Army, new_slug
from armybuilder.sharing.snapshots import ENGLISH_FORMAT, Snapshot, roster_in, to_snapshot
from rules.engine.documents import MAX_NAME, MAX_POINTS_LIMIT
from rules.engine.legions.play.taps import Tap
from rules.engine.messages import Message, in_english
from rules.engine.refusals import first_refusal
from rules.engine.roster import Roster
from rules.engine.shipped_notes import THE_ENEMY
from rules.number_field import WholeNumberField

SLUG = r"\A[0-9a-f]{12}\Z"


class TypedInEnemyForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Their army's name"), required=False, max_length=MAX_NAME)
    points = WholeNumberField(
        label=gettext_lazy("Its points"),
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        help_text=gettext_lazy("Empty means the same as yours. You can type their units in as you meet them."),
    )

    def typed_in_enemy(self, own_points: int) -> TypedInEnemy:
        name = self.cleaned_data["name"]
        is_unnamed = name in ("", str(THE_ENEMY))  # a phone with no signal has filled that in already
        return TypedInEnemy(
            format=ENGLISH_FORMAT,
            name=in_english(THE_ENEMY) if is_unnamed else name,
            points=self.cleaned_data["points"] or own_points,
        )


class OpponentForm(TypedInEnemyForm):
    battle = forms.RegexField(SLUG, required=False, initial=new_slug, widget=forms.HiddenInput)
    opponent = forms.ChoiceField(required=False)  # the key of an army in the menu
    link = forms.CharField(
        label=gettext_lazy("Their share link"),
        required=False,
        help_text=gettext_lazy("A read-only or frozen link from this site."),
    )

    def __init__(self, own: Roster, menu: Sequence[OwnArmy | SampleArmy], data: QueryDict | None) -> None:
        super().__init__(data)
        self.own = own
        self.menu = {army.key: army for army in menu}
        opponent = self.fields["opponent"]
        assert isinstance(opponent, forms.ChoiceField)
        opponent.choices = [(key, key) for key in self.menu]
        opponent.error_messages["invalid_choice"] = _("That army is no longer there. Pick another.")

    def clean_link(self) -> Snapshot | None:
        if not self.cleaned_data["link"] or self.cleaned_data.get("opponent"):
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

    def refuse(self, refusal: Refused) -> None:
        """The form is shown again with a new address, in case that was what was refused."""
        self.add_error(None, str(refusal))
        self.data = {name: self[name].data for name in self.fields} | {"battle": new_slug()}

    def enemy(self) -> StoredSide:
        if self.cleaned_data["opponent"]:
            return self.menu[self.cleaned_data["opponent"]].snapshot()
        linked: Snapshot | None = self.cleaned_data["link"]
        return linked or self.typed_in_enemy(self.own.total)


def _snapshot_behind(token: str) -> Snapshot | None:
    found = behind_pasted_link(token)
    if isinstance(found, Army):
        return to_snapshot(load(found))
    return found.snapshot if found else None


class BegunOnAPhoneForm(ButtonForm, TypedInEnemyForm):
    battle = forms.RegexField(SLUG)
    own = forms.CharField()  # signed, as is the enemy unless it is typed in
    enemy = forms.CharField(required=False)

    def sides(self) -> tuple[Snapshot, StoredSide]:
        own = handed_back(self.cleaned_data["own"])
        if self.cleaned_data["enemy"]:
            return own, handed_back(self.cleaned_data["enemy"])
        return own, self.typed_in_enemy(roster_in(own).total)


class TapForm(ButtonForm):
    tap = forms.CharField()  # as JSON

    def tap_by(self, side: int) -> Tap:
        text: str = self.cleaned_data["tap"]
        if len(text) > MAX_TAP_BYTES:
            raise Refused(Message("A tap holds at most %(most)s characters.", most=MAX_TAP_BYTES))
        try:
            tap = Tap.model_validate_json(text)
        except pydantic.ValidationError as error:
            raise tap_refused(error) from None
        if tap.do in ("join", "share"):
            raise Refused(Message("A page cannot make that tap."))
        return tap.changed(by=side)


def tap_refused(error: pydantic.ValidationError) -> Refused:
    why = first_refusal(error)
    if error.errors()[0]["loc"] == ("name",):
        return Refused(Message("The name was refused. %(why)s", why=why))
    return Refused(Message("A figure was refused. %(why)s", why=why))


class NewsForm(ButtonForm):
    """How many taps the page has, and the id of its last."""

    known = forms.IntegerField(required=False, min_value=0)
    last = forms.CharField(required=False)
