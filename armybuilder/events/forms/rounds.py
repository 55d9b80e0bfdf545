"""What is typed during a round: its pairs, its clock and its scores."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.core.forms import ButtonForm
from armybuilder.events.forms.fields import FigureField, NameField
from armybuilder.events.overview import Player, ShownRound
from armybuilder.models import Match
from rules.engine.events.documents import MAX_MINUTES, MAX_PLAYERS, MAX_ROUNDS, MAX_SCORE
from rules.engine.text import fold
from rules.number_field import WholeNumberField

THE_BYE = "bye"


class DrawForm(ButtonForm):
    number = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS)


class PairForm(forms.Form):
    one = forms.ChoiceField(label=gettext_lazy("This player"))
    other = forms.ChoiceField(label=gettext_lazy("Should play"))
    table = WholeNumberField(
        label=gettext_lazy("At table, if it matters"), required=False, min_value=1, max_value=MAX_PLAYERS
    )

    def __init__(self, data: QueryDict | None, played: ShownRound, players: list[Player], one: str = "") -> None:
        """`players` are all of the event's. One who has dropped is offered only if they are in the round."""
        super().__init__(data, initial={"one": one})
        seated = {player.slug for player, _game in played.seats}
        offered = [player for player in players if player.slug in seated or not player.dropped]
        choices = [
            ("", "…"),
            *((player.slug, player.name) for player in sorted(offered, key=lambda one: fold(one.name))),
        ]
        has_room_for_a_bye = played.is_published or len(seated) % 2
        bye = [(THE_BYE, _("Nobody: a bye"))] if has_room_for_a_bye else []
        self.fields["one"].choices = choices  # type: ignore[attr-defined]
        self.fields["other"].choices = choices + bye  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", _("Pick two different players."))


class ClockForm(forms.Form):
    minutes = WholeNumberField(label=gettext_lazy("Minutes left"), min_value=0, max_value=MAX_MINUTES)


class ScoresForm(forms.Form):
    """Each box is named by its player, so it means the same on both phones."""

    first = FigureField(min_value=0, max_value=MAX_SCORE)
    second = FigureField(min_value=0, max_value=MAX_SCORE)

    def __init__(self, data: QueryDict | None, match: Match, scores: list[float] | None) -> None:
        super().__init__(data, initial=dict(zip(("first", "second"), scores or (), strict=False)))
        assert match.second is not None
        self.fields["first"].label = match.first.name
        self.fields["second"].label = match.second.name
        for name in ("first", "second"):
            self.fields[name].error_messages["required"] = _("Type their score, even if it is 0.")

    @property
    def scores(self) -> list[float]:
        return [self.cleaned_data["first"], self.cleaned_data["second"]]


class OverrulingForm(ScoresForm):
    reason = NameField(
        label=gettext_lazy("Why, for the record"),
        required=False,
        help_text=gettext_lazy("Anyone with the public link can read it."),
    )

    def __init__(self, data: QueryDict | None, match: Match, scores: list[float] | None) -> None:
        super().__init__(data, match, scores)
        is_from_a_slip = not (match.scores or match.first_report or match.second_report)
        self.fields["first"].widget.attrs["autofocus"] = is_from_a_slip
