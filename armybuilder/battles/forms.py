"""The forms that start a battle and make its taps."""

from django import forms
from django.http import QueryDict

from armybuilder.armies.loading import load
from armybuilder.core.links import token_in
from armybuilder.models import Army, FrozenRoster
from armybuilder.sharing.snapshots import Snapshot, roster_in, to_snapshot
from rules.engine.documents import MAX_NAME, MAX_POINTS_LIMIT
from rules.engine.roster import Roster


class OpponentForm(forms.Form):
    link = forms.CharField(
        label="Their share link", required=False, help_text="A read-only or frozen link from this site."
    )
    name = forms.CharField(label="Or their army's name", required=False, max_length=MAX_NAME)
    points = forms.IntegerField(
        label="And its points",
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text="Empty means the same as yours. You can type their units in as you meet them.",
    )

    def __init__(self, posted: QueryDict | None, own: Roster) -> None:
        super().__init__(posted)
        self.own = own

    def clean_link(self) -> Snapshot | None:
        if not self.cleaned_data["link"]:
            return None
        token, snapshot = token_in(self.cleaned_data["link"]), None
        if army := Army.objects.filter(share_token=token, binned=None).first():
            snapshot = to_snapshot(load(army))
        elif frozen := FrozenRoster.objects.filter(token=token).first():
            snapshot = frozen.snapshot
        if not snapshot:
            raise forms.ValidationError("No army on this site has that link. Ask for the read-only link under Share.")
        roster = roster_in(snapshot)
        if roster.is_list or roster.game != self.own.game:
            raise forms.ValidationError(f"That link is not to a {self.own.game} army.")
        return snapshot

    def enemy(self) -> Snapshot | tuple[str, int]:
        given = self.cleaned_data
        return given["link"] or (given["name"] or "The enemy", given["points"] or self.own.total)
