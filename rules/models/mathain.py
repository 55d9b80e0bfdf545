"""The editable troops of Mathain. rules.engine.mathain holds each model's frozen twin."""

from django.core.validators import RegexValidator
from django.db import models

from rules.engine.mathain import CATEGORIES
from rules.engine.messages import in_english
from rules.models.base import MAX_POINTS, Entry, figure, optional_figure

STRENGTH_HELP = "A number from 1 to 99, or C for a commander, V for a vehicle or M for a monster."


class Faction(Entry):
    commanders = figure("commanders needed for each 250 points", 0, 20)
    cavalry = figure("cavalry units for each commander", 0, 20)
    special = figure("special units for each commander", 0, 20)

    class Meta(Entry.Meta):
        verbose_name = "Mathain faction"


class Option(Entry):
    points = figure("points", 0, MAX_POINTS)
    move = optional_figure("move", 1, 200, help_text="In cm, if it replaces the troop's own.")

    class Meta(Entry.Meta):
        verbose_name = "Mathain option"


class Troop(Entry):
    faction = models.ForeignKey(Faction, to_field="key", on_delete=models.PROTECT)
    category = models.CharField(max_length=10, choices=[(key, in_english(label)) for key, label in CATEGORIES.items()])
    move = figure("move", 0, 200, help_text="In cm.")
    attacks = figure("attacks", 0, 99)
    defence = figure("defence", 0, 6)
    strength = models.CharField(
        max_length=2, help_text=STRENGTH_HELP, validators=[RegexValidator(r"^([1-9][0-9]?|[CVM])$", STRENGTH_HELP)]
    )
    points = figure("points", 0, MAX_POINTS)
    options = models.JSONField(default=list, blank=True)  # their keys

    class Meta(Entry.Meta):
        verbose_name = "Mathain troop"
