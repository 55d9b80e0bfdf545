"""The editable troops of Mathain. rules.engine.mathain holds each model's frozen twin."""

from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy

from rules.engine.mathain import CATEGORIES
from rules.models.base import MAX_POINTS, Entry, figure, lazy_text, optional_figure

STRENGTH_HELP = gettext_lazy("A number from 1 to 99, or C for a commander, V for a vehicle or M for a monster.")


class Faction(Entry):
    commanders = figure(gettext_lazy("commanders needed for each 250 points"), 0, 20)
    cavalry = figure(gettext_lazy("cavalry units for each commander"), 0, 20)
    special = figure(gettext_lazy("special units for each commander"), 0, 20)

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("Mathain faction")


class Option(Entry):
    points = figure(gettext_lazy("points"), 0, MAX_POINTS)
    move = optional_figure(
        gettext_lazy("move"), 1, 200, help_text=gettext_lazy("In cm, if it replaces the troop's own.")
    )

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("Mathain option")


class Troop(Entry):
    faction = models.ForeignKey(Faction, to_field="key", on_delete=models.PROTECT)
    category = models.CharField(max_length=10, choices=[(key, lazy_text(label)) for key, label in CATEGORIES.items()])
    move = figure(gettext_lazy("move"), 0, 200, help_text=gettext_lazy("In cm."))
    attacks = figure(gettext_lazy("attacks"), 0, 99)
    defence = figure(gettext_lazy("defence"), 0, 6)
    strength = models.CharField(
        max_length=2, help_text=STRENGTH_HELP, validators=[RegexValidator(r"^([1-9][0-9]?|[CVM])$", STRENGTH_HELP)]
    )
    points = figure(gettext_lazy("points"), 0, MAX_POINTS)
    options = models.JSONField(default=list, blank=True)  # their keys

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("Mathain troop")
