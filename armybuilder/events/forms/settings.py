"""The form that makes an event or changes one, and the form that imports one."""

from datetime import date
from hashlib import sha256
from itertools import pairwise
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.events.forms.fields import FigureField, NameField, TextField
from armybuilder.events.rules import pack_copy_of
from armybuilder.events.settings import DEFAULT_ROUNDS, FIRST_YEAR, LAST_YEAR, event_games, time_zones
from armybuilder.models import Event, Pack
from armybuilder.packs.offering import pack_in
from rules.engine.documents import MAX_POINTS_LIMIT
from rules.engine.events.documents import MAX_MINUTES, MAX_POINTS, MAX_ROUNDS, EventFile, Points, read_event_file
from rules.engine.files import MAX_BYTES, BadFile, decode
from rules.engine.messages import Message
from rules.number_field import WholeNumberField

KEEP_THE_PACK = "kept"  # no token is that short
PLAIN_SETTINGS = (
    "name",
    "game",
    "date",
    "notes",
    "time_zone",
    "deadline",
    "points_limit",
    "planned_rounds",
    "round_minutes",
)


def _check_year(day: date) -> None:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise forms.ValidationError(
            _("Give a year from %(first)s to %(last)s.") % {"first": FIRST_YEAR, "last": LAST_YEAR}
        )


class SettingsForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    game = forms.ChoiceField(label=gettext_lazy("Game"))
    date = forms.DateField(
        label=gettext_lazy("Date"),
        validators=[_check_year],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    notes = TextField(
        label=gettext_lazy("For the players"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("The place, the times, what to bring. Anyone with the public link can read it."),
    )

    pack = forms.ChoiceField(label=gettext_lazy("Rule pack"), required=False)
    pack_link = forms.CharField(label=gettext_lazy("Or the link of somebody else's pack"), required=False)
    points_limit = WholeNumberField(
        label=gettext_lazy("Points limit"),
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        help_text=gettext_lazy("Leave it empty for the pack's limit. With neither, each army sets its own."),
    )
    deadline = forms.DateTimeField(
        label=gettext_lazy("Deadline for armies"),
        required=False,
        validators=[_check_year],
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=gettext_lazy("With none, armies can be handed in until you reveal them or publish a round."),
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), widget=forms.Select({"translate": "no"}))

    planned_rounds = WholeNumberField(label=gettext_lazy("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    round_minutes = WholeNumberField(
        label=gettext_lazy("Minutes for a round"),
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        help_text=gettext_lazy("With none, there is no clock."),
    )
    smashing = FigureField(label=gettext_lazy("Smashing win"), min_value=0, max_value=MAX_POINTS)
    win = FigureField(label=gettext_lazy("Win or bye"), min_value=0, max_value=MAX_POINTS)
    draw = FigureField(label=gettext_lazy("Draw"), min_value=0, max_value=MAX_POINTS)
    loss = FigureField(label=gettext_lazy("Loss"), min_value=0, max_value=MAX_POINTS)

    seen = forms.CharField(required=False, widget=forms.HiddenInput)  # a digest of the settings that it started from

    def __init__(self, data: QueryDict | None, event: Event | None, packs: list[Pack], pack_token: str = "") -> None:
        initial = _settings_of(event) if event else _usual_settings()
        initial["seen"] = sha256(repr(initial).encode()).hexdigest()[:16]
        if pack_token:
            initial["pack"] = pack_token
        super().__init__(data, initial=initial)
        self.event = event
        self.packs = {pack.token: pack for pack in packs}
        self._offer("game", [(key, game.title) for key, game in event_games().items()])
        self._offer("time_zone", [(zone, zone.replace("_", " ")) for zone in time_zones()])
        self._offer("pack", self._pack_choices())

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def _pack_choices(self) -> list[tuple[str, str]]:
        choices = [("", _("None: the game's own rules"))]
        copy = self.event and pack_copy_of(self.event)
        if copy:
            choices.append((KEEP_THE_PACK, _("%(pack)s, as the event has it") % {"pack": copy.title}))
        return choices + [(token, str(pack.rules.title)) for token, pack in self.packs.items()]

    def full_clean(self) -> None:
        """Django reads a time in the current zone, and refuses one that the clocks skip or pass twice."""
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in time_zones() else "UTC"):
            super().full_clean()

    def clean_pack_link(self) -> Pack | None:
        link = self.cleaned_data["pack_link"]
        pack = pack_in(link)
        if link and pack is None:
            raise forms.ValidationError(_("That is not the link of a rule pack on this site."))
        return pack

    def clean(self) -> None:
        results = ("smashing", "win", "draw", "loss")
        for better, worse in pairwise(results):
            if self.cleaned_data.get(better, MAX_POINTS) < self.cleaned_data.get(worse, 0):
                self.add_error(better, _("This cannot be worth less than a worse result."))

        if self.event and not self.errors and self.cleaned_data["seen"] != self.initial["seen"]:
            self._check_overwriting(self.event)

    def _check_overwriting(self, event: Event) -> None:
        """For a form that was opened before the settings last changed. After a second tap, nothing differs."""
        labels = {name: field.label for name, field in self.fields.items()}
        labels |= {"rule_pack": labels["pack"], "points": _("Scoring")}
        differing = [str(labels[name]) for name, value in self.settings().items() if getattr(event, name) != value]
        if differing:
            self.data = {**self.data.dict(), "seen": self.initial["seen"]}  # type: ignore[attr-defined]
            wording = _(
                "The settings were changed elsewhere meanwhile. To keep yours for these, save again: %(fields)s."
            )
            raise forms.ValidationError(wording % {"fields": ", ".join(differing)})

    def settings(self) -> dict[str, object]:
        """As fields of an Event."""
        cleaned = self.cleaned_data
        settings = {name: cleaned[name] for name in PLAIN_SETTINGS}
        settings["points"] = {result: cleaned[result] for result in Points.model_fields}
        pack = cleaned["pack_link"] or self.packs.get(cleaned["pack"])
        if pack or cleaned["pack"] != KEEP_THE_PACK:
            settings["rule_pack"] = pack.rules.model_dump(mode="json") if pack else None
        return settings


def _usual_settings() -> dict[str, object]:
    """The page's script offers the browser's own time zone."""
    return {"time_zone": "UTC", "planned_rounds": DEFAULT_ROUNDS, "round_minutes": 150, **Points().model_dump()}


def _settings_of(event: Event) -> dict[str, object]:
    settings = {name: getattr(event, name) for name in PLAIN_SETTINGS}
    if event.deadline:
        settings["deadline"] = timezone.make_naive(event.deadline, ZoneInfo(event.time_zone))
    pack = "" if event.rule_pack is None else KEEP_THE_PACK
    return {**settings, "pack": pack, **Points.model_validate(event.points).model_dump()}


class ImportForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Event file"), allow_empty_file=True)
    notes: tuple[Message, ...] = ()  # on how the file was read

    def clean_file(self) -> EventFile:
        try:
            decoded = decode(self.cleaned_data["file"].read(MAX_BYTES + 1))
            self.notes = decoded.notes
            return read_event_file(decoded.text)
        except BadFile as refusal:
            raise forms.ValidationError([str(fault) for fault in refusal.faults]) from None
