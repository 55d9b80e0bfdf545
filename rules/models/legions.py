"""The editable catalogue of Legions of Battle. rules.engine.legions.entries holds each model's frozen twin."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from rules.engine.legions.entries import ARMOUR_SLOTS, DURATIONS, ITEM_KINDS, PLANES
from rules.engine.legions.stats import STATS
from rules.engine.legions.weapon_price import MAX_RANGE, band_faults, machine_faults, parse_hits
from rules.engine.messages import Text
from rules.models.base import MAX_POINTS, Entry, figure, lazy_text, optional_figure

FORMULA_HELP = gettext_lazy("Leave it empty to use the book's formula.")


def stat(key: str, help_text: StrOrPromise = "") -> "models.IntegerField[int, int]":
    return figure(STATS[key].label, STATS[key].lowest, STATS[key].cap, help_text=help_text)


def bonus(label: StrOrPromise, highest: int = 12) -> "models.IntegerField[int, int]":
    return figure(label, 0, highest, default=0)


def inches(label: StrOrPromise) -> "models.IntegerField[int | None, int | None]":
    return optional_figure(label, 1, MAX_RANGE, help_text=gettext_lazy("In inches."))


def validate_hits(text: str) -> None:
    """A released migration imports this, so it keeps its name and its place."""
    try:
        parse_hits(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _refuse_any(faults: Mapping[str, Text]) -> None:
    if faults:
        raise ValidationError({field: str(fault) for field, fault in faults.items()})


class Race(Entry):
    move = stat("move")
    combat_skill = stat("combat_skill")
    attacks = stat("attacks")
    missile_skill = stat("missile_skill", help_text=gettext_lazy("The die score needed: 4 means 4+."))
    missile_attacks = stat("missile_attacks")
    might = stat("might")
    protection = stat("protection")
    wounds = stat("wounds")
    leadership = stat("leadership")
    traits = models.JSONField(gettext_lazy("innate traits"), default=list, blank=True)


class Mount(Entry):
    move = stat("move", help_text=gettext_lazy("Replaces the rider's. The other figures add to the rider's."))
    combat_skill = bonus(gettext_lazy("combat skill bonus"))
    attacks = bonus(gettext_lazy("attacks bonus"), highest=6)
    might = bonus(gettext_lazy("might bonus"))
    protection = bonus(gettext_lazy("protection bonus"))
    wounds = bonus(gettext_lazy("wounds bonus"), highest=6)
    leadership = bonus(gettext_lazy("T&L bonus"))


class Armour(Entry):
    slot = models.CharField(
        max_length=10, choices=[(slot, capfirst(lazy_text(noun))) for slot, noun in ARMOUR_SLOTS.items()]
    )
    protection = bonus(gettext_lazy("protection bonus"))

    class Meta(Entry.Meta):
        verbose_name_plural = pgettext_lazy("several", "armour")


class MeleeWeapon(Entry):
    points = figure(
        gettext_lazy("points"),
        0,
        MAX_POINTS,
        help_text=gettext_lazy("For each stand. The book has no formula for melee weapons."),
    )
    for_mages = models.BooleanField(gettext_lazy("mages can use it"), default=False)
    paired = models.BooleanField(gettext_lazy("one in each hand"), default=False)
    two_handed = models.BooleanField(gettext_lazy("two-handed"), default=False)
    braces = models.BooleanField(
        gettext_lazy("braces"), default=False, help_text=gettext_lazy("Blunts a frontal charge, and allows a Phalanx.")
    )
    attacks = bonus(gettext_lazy("extra attacks"), highest=6)
    to_wound = bonus(gettext_lazy("bonus to wound"), highest=5)
    charging_to_wound = bonus(gettext_lazy("bonus to wound when charging"), highest=5)


class MissileWeapon(Entry):
    close = inches(gettext_lazy("close range"))
    long = inches(gettext_lazy("long range"))
    might = stat("might")
    move_or_fire = models.BooleanField(default=False)
    points = optional_figure(gettext_lazy("points"), 0, MAX_POINTS, help_text=FORMULA_HELP)

    def clean(self) -> None:
        _refuse_any(band_faults(self.close, self.long))


class WarMachine(Entry):
    minimum = inches(gettext_lazy("minimum range"))
    close = inches(gettext_lazy("close range"))
    close_hits = models.CharField(
        gettext_lazy("hits at close range"), max_length=10, blank=True, validators=[validate_hits]
    )
    long = inches(gettext_lazy("long range"))
    long_hits = models.CharField(
        gettext_lazy("hits at long range"), max_length=10, blank=True, validators=[validate_hits]
    )
    might = stat("might")
    indirect = models.BooleanField(default=False, help_text=gettext_lazy("Needs no line of sight."))
    breath = models.BooleanField(
        gettext_lazy("breath weapon"), default=False, help_text=gettext_lazy("Does not bring the War Machine trait.")
    )
    points = optional_figure(gettext_lazy("points"), 0, MAX_POINTS, help_text=FORMULA_HELP)

    def clean(self) -> None:
        _refuse_any(machine_faults(self.minimum, self.close, self.long, self.close_hits, self.long_hits))


class Trait(Entry):
    points = figure(
        gettext_lazy("points"),
        0,
        MAX_POINTS,
        default=0,
        help_text=gettext_lazy("For each stand. Not used if it has levels."),
    )
    levels = models.JSONField(default=list, blank=True)  # pairs of a level and its points, such as ["5+", 15]
    includes = models.JSONField(default=list, blank=True)  # the keys of the traits that come free with it
    effects = models.JSONField(default=list, blank=True)


class Item(Entry):
    kind = models.CharField(max_length=10, choices=[(kind, lazy_text(noun)) for kind, noun in ITEM_KINDS.items()])
    points = figure(gettext_lazy("points"), 0, MAX_POINTS, help_text=gettext_lazy("Paid once for the unit."))
    protection = bonus(gettext_lazy("protection bonus"))
    traits = models.JSONField(gettext_lazy("traits that it gives"), default=list, blank=True)
    for_mages = models.BooleanField(gettext_lazy("mages can wear it"), default=False)
    two_handed = models.BooleanField(gettext_lazy("two-handed"), default=False)
    mage_levels = bonus(gettext_lazy("extra mage levels"), highest=5)
    combat_skill = bonus(gettext_lazy("combat skill bonus"))
    might = bonus(gettext_lazy("might bonus"))
    to_hit = bonus(gettext_lazy("bonus to hit"), highest=5)
    to_wound = bonus(gettext_lazy("bonus to wound"), highest=5)
    shooting_to_hit = bonus(gettext_lazy("bonus to hit when shooting"), highest=5)
    shot_at = figure(gettext_lazy("modifier to shots at its bearer"), -5, 5, default=0)
    break_dice = figure(
        gettext_lazy("dice rolled to break an enemy"), 2, 4, default=2, help_text=gettext_lazy("The best two count.")
    )
    steady = models.BooleanField(gettext_lazy("never Unsteady"), default=False)
    great_weapon = models.BooleanField(gettext_lazy("counts as a great weapon"), default=False)
    against_race = models.CharField(gettext_lazy("bane of"), max_length=64, blank=True)
    against_combat_skill = bonus(gettext_lazy("combat skill bonus against that race"))
    against_to_wound = bonus(gettext_lazy("bonus to wound that race"), highest=5)
    effects = models.JSONField(default=list, blank=True)

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("magic item")


class Realm(Entry):
    plane = models.CharField(max_length=12, choices=[(plane, plane) for plane in PLANES])


class Spell(Entry):
    realm = models.ForeignKey(Realm, to_field="key", on_delete=models.PROTECT)
    level = figure(gettext_lazy("level"), 1, 5)
    lasts = models.CharField(
        max_length=10, blank=True, choices=[(key, lazy_text(term.label)) for key, term in DURATIONS.items()]
    )
