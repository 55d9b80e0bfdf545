"""A list and a form for each kind of entry."""

from typing import TypeVar

from django.contrib import admin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules import models
from rules.admin.base import OriginFilter
from rules.admin.legions.base import LAST_COLUMNS, LegionsAdmin, PricedAdmin
from rules.admin.legions.forms import ItemForm, RaceForm, TraitForm, WarMachineForm, trait_holders
from rules.catalogue import current_catalogue
from rules.engine.legions.catalogue import freeze_entry
from rules.engine.legions.entries import MissileWeapon, Race, WarMachine
from rules.engine.legions.pricing import race_price
from rules.engine.legions.stats import MISSILE_STATS, MOUNT_BONUSES, STATS, line_price
from rules.engine.messages import figure
from rules.usage import units_using

ShootingT = TypeVar("ShootingT", bound=models.MissileWeapon | models.WarMachine)


@admin.register(models.Race)
class RaceAdmin(PricedAdmin[models.Race]):
    form = RaceForm
    fields = ["name", *STATS, "price", "traits", "summary", "retired"]
    list_display = ["name", "points", "stat_line", *LAST_COLUMNS]

    def _frozen(self, entry: models.Race) -> Race:
        race = freeze_entry(self.section, entry.row())
        assert isinstance(race, Race)
        return race

    @admin.display(description=gettext_lazy("points a stand"))
    def points(self, entry: models.Race) -> int:
        return race_price(self._frozen(entry), current_catalogue())

    @admin.display(description=" · ".join(stat.short for stat in STATS.values()))
    def stat_line(self, entry: models.Race) -> str:
        return " · ".join(stat.show(getattr(entry, key)) for key, stat in STATS.items())

    def describe_price(self, entry: models.Race) -> str:
        line = self._frozen(entry).line
        whole = self.points(entry)
        for_shooting = line_price({key: line[key] for key in MISSILE_STATS})
        for_the_line = line_price(line) - for_shooting
        for_traits = whole - for_the_line
        if for_traits:
            price = ngettext(
                "%(count)s point a stand (%(line)s for the stat line, %(traits)s for traits).",
                "%(count)s points a stand (%(line)s for the stat line, %(traits)s for traits).",
                whole,
            )
        else:
            price = ngettext("%(count)s point a stand.", "%(count)s points a stand.", whole)
        price %= {"count": str(figure(whole)), "line": str(figure(for_the_line)), "traits": str(figure(for_traits))}
        shooting = _("Its missile skill adds %(points)s if it has a missile weapon.")
        shooting %= {"points": str(figure(for_shooting))}
        return f"{price} {shooting}"

    def users_of(self, entry: models.Race) -> list[str]:
        banes = [item.name for item in current_catalogue().items.values() if item.against_race == entry.key]
        return [*super().users_of(entry), *banes]


class ShootingAdmin(PricedAdmin[ShootingT]):
    """For the weapons that the book's formula can price."""

    def _frozen(self, entry: ShootingT) -> MissileWeapon | WarMachine:
        weapon = freeze_entry(self.section, entry.row())
        assert isinstance(weapon, MissileWeapon | WarMachine)
        return weapon

    def describe_price(self, entry: ShootingT) -> str:
        weapon = self._frozen(entry)
        if weapon.price == weapon.formula_price:
            price = ngettext(
                "%(count)s point, as the formula gives.", "%(count)s points, as the formula gives.", weapon.price
            )
        else:
            price = ngettext(
                "%(count)s point. The formula gives %(formula)s.",
                "%(count)s points. The formula gives %(formula)s.",
                weapon.price,
            )
        return price % {"count": str(figure(weapon.price)), "formula": str(figure(weapon.formula_price))}

    @admin.display(description=gettext_lazy("points"))
    def charged(self, entry: ShootingT) -> str:
        weapon = self._frozen(entry)
        points = str(figure(weapon.price))
        return _("%(points)s (formula)") % {"points": points} if weapon.points is None else points


@admin.register(models.MissileWeapon)
class MissileWeaponAdmin(ShootingAdmin[models.MissileWeapon]):
    list_display = ["name", "close", "long", "might", "charged", *LAST_COLUMNS]
    list_filter = [OriginFilter, "move_or_fire", "retired"]


@admin.register(models.WarMachine)
class WarMachineAdmin(ShootingAdmin[models.WarMachine]):
    form = WarMachineForm
    list_display = ["name", "close", "close_hits", "long", "long_hits", "might", "charged", *LAST_COLUMNS]
    list_filter = [OriginFilter, "indirect", "breath", "retired"]


@admin.register(models.Mount)
class MountAdmin(LegionsAdmin[models.Mount]):
    list_display = ["name", "move", "bonuses", *LAST_COLUMNS]

    @admin.display(description=gettext_lazy("bonuses"))
    def bonuses(self, entry: models.Mount) -> str:
        by_stat = {STATS[key].short: getattr(entry, key) for key in MOUNT_BONUSES}
        return ", ".join(f"+{bonus} {stat}" for stat, bonus in by_stat.items() if bonus)


@admin.register(models.Armour)
class ArmourAdmin(LegionsAdmin[models.Armour]):
    list_display = ["name", "slot", "protection", *LAST_COLUMNS]
    list_filter = [OriginFilter, "slot", "retired"]


@admin.register(models.MeleeWeapon)
class MeleeWeaponAdmin(LegionsAdmin[models.MeleeWeapon]):
    list_display = ["name", "points", "summary", *LAST_COLUMNS]
    list_filter = [OriginFilter, "two_handed", "braces", "retired"]


@admin.register(models.Trait)
class TraitAdmin(LegionsAdmin[models.Trait]):
    form = TraitForm
    list_display = ["name", "charged", "summary", *LAST_COLUMNS]

    @admin.display(description=gettext_lazy("points"))
    def charged(self, entry: models.Trait) -> str:
        if not entry.levels:
            return str(figure(entry.points))
        return ", ".join(f"{level}: {figure(points)}" for level, points in entry.levels)

    def count_uses(self, entry: models.Trait) -> int:
        """A unit names a trait that has levels by its key and its level."""
        at_each_level = [f"{entry.key}:{level}" for level, _points in entry.levels]
        return units_using("grades", entry.key, *at_each_level)

    def users_of(self, entry: models.Trait) -> list[str]:
        catalogue = current_catalogue()
        grades = {grade.key for grade in catalogue.traits[entry.key].grades}
        return [*super().users_of(entry), *trait_holders(catalogue, grades)]


@admin.register(models.Item)
class ItemAdmin(LegionsAdmin[models.Item]):
    form = ItemForm
    list_display = ["name", "kind", "points", "summary", *LAST_COLUMNS]
    list_filter = [OriginFilter, "kind", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "kind", "points", "summary", "retired"]}),
        (gettext_lazy("On the stand"), {"fields": ["protection", "mage_levels", "for_mages", "two_handed", "traits"]}),
        (
            gettext_lazy("On the dice"),
            {
                "description": gettext_lazy("These change rolls, never the stat line or its price."),
                "fields": [
                    "combat_skill",
                    "might",
                    "to_hit",
                    "to_wound",
                    "shooting_to_hit",
                    "shot_at",
                    "break_dice",
                    "steady",
                    "great_weapon",
                    "against_race",
                    "against_combat_skill",
                    "against_to_wound",
                    "effects",
                ],
            },
        ),
    ]


@admin.register(models.Realm)
class RealmAdmin(LegionsAdmin[models.Realm]):
    list_display = ["name", "plane", *LAST_COLUMNS]
    list_filter = [OriginFilter, "plane", "retired"]


@admin.register(models.Spell)
class SpellAdmin(LegionsAdmin[models.Spell]):
    list_display = ["name", "realm", "level", "lasts", "summary", *LAST_COLUMNS]
    list_filter = [OriginFilter, "realm", "level", "retired"]
    list_select_related = ["realm"]
    lists_starting_points = False  # there are too many

    def count_uses(self, entry: models.Spell) -> int:
        """A unit names realms and not spells, so a spell counts the units that use its realm."""
        return units_using("realms", entry.realm_id)

    def users_of(self, entry: models.Spell) -> list[str]:
        """Nothing names a spell, so deleting one breaks nothing."""
        return []
