"""The editable catalogue of Legions of Battle. rules.legions.entries holds each model's frozen twin."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.legions.entries import ARMOUR_SLOTS, ITEM_KINDS, PLANES
from rules.engine.legions.stats import STATS
from rules.engine.legions.weapon_price import band_faults, parse_hits
from rules.engine.messages import in_english
from rules.models.base import Entry, figure

MAX_POINTS = 9_999
MAX_RANGE = 240
FORMULA_HELP = "Leave it empty to use the book's formula."


def stat(key: str, **options: Any) -> "models.IntegerField[Any, Any]":
    return figure(STATS[key].label, STATS[key].lowest, STATS[key].cap, **options)


def bonus(label: str, highest: int = 12) -> "models.IntegerField[Any, Any]":
    return figure(label, 0, highest, default=0)


def inches(label: str) -> "models.IntegerField[Any, Any]":
    return figure(label, 1, MAX_RANGE, null=True, blank=True, help_text="In inches.")


def validate_hits(text: str) -> None:
    try:
        parse_hits(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


class Race(Entry):
    move = stat("move")
    combat_skill = stat("combat_skill")
    attacks = stat("attacks")
    missile_skill = stat("missile_skill", help_text="The die score needed: 4 means 4+.")
    missile_attacks = stat("missile_attacks")
    might = stat("might")
    protection = stat("protection")
    wounds = stat("wounds")
    leadership = stat("leadership")
    traits = models.JSONField("innate traits", default=list, blank=True)


class Mount(Entry):
    move = stat("move", help_text="Replaces the rider's. The other figures add to the rider's.")
    combat_skill = bonus("combat skill bonus")
    attacks = bonus("attacks bonus", 6)
    might = bonus("might bonus")
    protection = bonus("protection bonus")
    wounds = bonus("wounds bonus", 6)
    leadership = bonus("T&L bonus")


class Armour(Entry):
    slot = models.CharField(
        max_length=10, choices=[(slot, in_english(noun).capitalize()) for slot, noun in ARMOUR_SLOTS.items()]
    )
    protection = bonus("protection bonus")

    class Meta(Entry.Meta):
        verbose_name_plural = "armour"


class MeleeWeapon(Entry):
    points = figure("points", 0, MAX_POINTS, help_text="For each stand. The book has no formula for melee weapons.")
    for_mages = models.BooleanField("mages can use it", default=False)
    paired = models.BooleanField("one in each hand", default=False)
    two_handed = models.BooleanField("two-handed", default=False)
    braces = models.BooleanField("braces", default=False, help_text="Blunts a frontal charge, and allows a Phalanx.")
    attacks = bonus("extra attacks", 6)
    to_wound = bonus("bonus to wound", 5)
    charging_to_wound = bonus("bonus to wound when charging", 5)


class MissileWeapon(Entry):
    close = inches("close range")
    long = inches("long range")
    might = stat("might")
    move_or_fire = models.BooleanField(default=False)
    points = figure("points", 0, MAX_POINTS, null=True, blank=True, help_text=FORMULA_HELP)

    def clean(self) -> None:
        if faults := band_faults(self.close, self.long):
            raise ValidationError({field: in_english(fault) for field, fault in faults.items()})


class WarMachine(Entry):
    minimum = inches("minimum range")
    close = inches("close range")
    close_hits = models.CharField("hits at close range", max_length=10, blank=True, validators=[validate_hits])
    long = inches("long range")
    long_hits = models.CharField("hits at long range", max_length=10, blank=True, validators=[validate_hits])
    might = stat("might")
    indirect = models.BooleanField(default=False, help_text="Needs no line of sight.")
    breath = models.BooleanField("breath weapon", default=False, help_text="Does not bring the War Machine trait.")
    points = figure("points", 0, MAX_POINTS, null=True, blank=True, help_text=FORMULA_HELP)

    def clean(self) -> None:
        faults = band_faults(self.close, self.long, self.close_hits, self.long_hits)
        if not faults and not self.close_hits and not self.long_hits:
            faults["close_hits" if self.close else "long_hits"] = "Give the hits that it rolls, such as D6-1."
        if not faults and self.minimum and self.minimum >= (self.close or self.long):
            faults["minimum"] = "The minimum range must be nearer than its other ranges."
        if faults:
            raise ValidationError({field: in_english(fault) for field, fault in faults.items()})


class Trait(Entry):
    points = figure("points", 0, MAX_POINTS, default=0, help_text="For each stand. Not used if it has levels.")
    levels = models.JSONField(default=list, blank=True)
    includes = models.JSONField(default=list, blank=True)


class Item(Entry):
    kind = models.CharField(max_length=10, choices=[(kind, in_english(noun)) for kind, noun in ITEM_KINDS.items()])
    points = figure("points", 0, MAX_POINTS, help_text="Paid once for the unit.")
    protection = bonus("protection bonus")
    traits = models.JSONField("traits that it gives", default=list, blank=True)
    for_mages = models.BooleanField("mages can wear it", default=False)
    two_handed = models.BooleanField("two-handed", default=False)
    mage_levels = bonus("extra mage levels", 5)
    combat_skill = bonus("combat skill bonus")
    might = bonus("might bonus")
    to_hit = bonus("bonus to hit", 5)
    to_wound = bonus("bonus to wound", 5)
    shooting_to_hit = bonus("bonus to hit when shooting", 5)
    shot_at = figure("modifier to shots at its bearer", -5, 5, default=0)
    break_dice = figure("dice rolled to break an enemy", 2, 4, default=2, help_text="The best two count.")
    steady = models.BooleanField("never Unsteady", default=False)
    great_weapon = models.BooleanField("counts as a great weapon", default=False)
    against_race = models.CharField("bane of", max_length=64, blank=True)
    against_combat_skill = bonus("combat skill bonus against that race")
    against_to_wound = bonus("bonus to wound that race", 5)

    class Meta(Entry.Meta):
        verbose_name = "magic item"


class Realm(Entry):
    plane = models.CharField(max_length=12, choices=[(plane, plane) for plane in PLANES])


class Spell(Entry):
    realm = models.ForeignKey(Realm, to_field="key", on_delete=models.PROTECT)
    level = figure("level", 1, 5)
