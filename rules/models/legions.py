"""The editable catalogue of Legions of Battle. rules.engine.legions.entries holds each model's frozen twin."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.legions.entries import ARMOUR_SLOTS, DURATIONS, ITEM_KINDS, PLANES
from rules.engine.legions.stats import STATS
from rules.engine.legions.weapon_price import MAX_RANGE, band_faults, machine_faults, parse_hits
from rules.engine.messages import Text, in_english
from rules.models.base import MAX_POINTS, Entry, figure, optional_figure

FORMULA_HELP = "Leave it empty to use the book's formula."


def stat(key: str, help_text: str = "") -> "models.IntegerField[int, int]":
    return figure(STATS[key].label, STATS[key].lowest, STATS[key].cap, help_text=help_text)


def bonus(label: str, highest: int = 12) -> "models.IntegerField[int, int]":
    return figure(label, 0, highest, default=0)


def inches(label: str) -> "models.IntegerField[int | None, int | None]":
    return optional_figure(label, 1, MAX_RANGE, help_text="In inches.")


def validate_hits(text: str) -> None:
    """A released migration imports this, so it keeps its name and its place."""
    try:
        parse_hits(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _refuse_any(faults: Mapping[str, Text]) -> None:
    if faults:
        raise ValidationError({field: in_english(fault) for field, fault in faults.items()})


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
    attacks = bonus("attacks bonus", highest=6)
    might = bonus("might bonus")
    protection = bonus("protection bonus")
    wounds = bonus("wounds bonus", highest=6)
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
    attacks = bonus("extra attacks", highest=6)
    to_wound = bonus("bonus to wound", highest=5)
    charging_to_wound = bonus("bonus to wound when charging", highest=5)


class MissileWeapon(Entry):
    close = inches("close range")
    long = inches("long range")
    might = stat("might")
    move_or_fire = models.BooleanField(default=False)
    points = optional_figure("points", 0, MAX_POINTS, help_text=FORMULA_HELP)

    def clean(self) -> None:
        _refuse_any(band_faults(self.close, self.long))


class WarMachine(Entry):
    minimum = inches("minimum range")
    close = inches("close range")
    close_hits = models.CharField("hits at close range", max_length=10, blank=True, validators=[validate_hits])
    long = inches("long range")
    long_hits = models.CharField("hits at long range", max_length=10, blank=True, validators=[validate_hits])
    might = stat("might")
    indirect = models.BooleanField(default=False, help_text="Needs no line of sight.")
    breath = models.BooleanField("breath weapon", default=False, help_text="Does not bring the War Machine trait.")
    points = optional_figure("points", 0, MAX_POINTS, help_text=FORMULA_HELP)

    def clean(self) -> None:
        _refuse_any(machine_faults(self.minimum, self.close, self.long, self.close_hits, self.long_hits))


class Trait(Entry):
    points = figure("points", 0, MAX_POINTS, default=0, help_text="For each stand. Not used if it has levels.")
    levels = models.JSONField(default=list, blank=True)  # pairs of a level and its points, such as ["5+", 15]
    includes = models.JSONField(default=list, blank=True)  # the keys of the traits that come free with it
    effects = models.JSONField(default=list, blank=True)


class Item(Entry):
    kind = models.CharField(max_length=10, choices=[(kind, in_english(noun)) for kind, noun in ITEM_KINDS.items()])
    points = figure("points", 0, MAX_POINTS, help_text="Paid once for the unit.")
    protection = bonus("protection bonus")
    traits = models.JSONField("traits that it gives", default=list, blank=True)
    for_mages = models.BooleanField("mages can wear it", default=False)
    two_handed = models.BooleanField("two-handed", default=False)
    mage_levels = bonus("extra mage levels", highest=5)
    combat_skill = bonus("combat skill bonus")
    might = bonus("might bonus")
    to_hit = bonus("bonus to hit", highest=5)
    to_wound = bonus("bonus to wound", highest=5)
    shooting_to_hit = bonus("bonus to hit when shooting", highest=5)
    shot_at = figure("modifier to shots at its bearer", -5, 5, default=0)
    break_dice = figure("dice rolled to break an enemy", 2, 4, default=2, help_text="The best two count.")
    steady = models.BooleanField("never Unsteady", default=False)
    great_weapon = models.BooleanField("counts as a great weapon", default=False)
    against_race = models.CharField("bane of", max_length=64, blank=True)
    against_combat_skill = bonus("combat skill bonus against that race")
    against_to_wound = bonus("bonus to wound that race", highest=5)
    effects = models.JSONField(default=list, blank=True)

    class Meta(Entry.Meta):
        verbose_name = "magic item"


class Realm(Entry):
    plane = models.CharField(max_length=12, choices=[(plane, plane) for plane in PLANES])


class Spell(Entry):
    realm = models.ForeignKey(Realm, to_field="key", on_delete=models.PROTECT)
    level = figure("level", 1, 5)
    lasts = models.CharField(
        max_length=10, blank=True, choices=[(key, in_english(term.label)) for key, term in DURATIONS.items()]
    )
