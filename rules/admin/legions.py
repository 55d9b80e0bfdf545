from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import escape, format_html

from rules import models
from rules.admin.base import EntryAdmin
from rules.admin.forms import ItemForm, RaceForm, TraitForm, WarMachineForm
from rules.catalogue import current_catalogue
from rules.engine.legions.catalogue import freeze_entry
from rules.engine.legions.entries import MissileWeapon, Race, WarMachine
from rules.engine.legions.pricing import race_price
from rules.engine.legions.stats import MISSILE_STATS, MOUNT_BONUSES, STATS, line_price
from rules.usage import units_using


class PricedAdmin(EntryAdmin):
    """An entry whose form shows its price, and updates it as the figures are typed."""

    readonly_fields = ["price"]

    class Media:
        js = ["django_htmx/htmx-2.min.js"]

    def describe_price(self, entry: models.Entry) -> str:
        raise NotImplementedError

    @admin.display(description="price")
    def price(self, entry: models.Entry) -> str:
        return format_html(
            '<output id="price" hx-post="{}" hx-trigger="load, input from:closest form delay:150ms" '
            'hx-sync="this:replace">{}</output>',
            reverse(f"admin:rules_{self.opts.model_name}_price"),
            self.describe_price(entry) if entry.pk else "",
        )

    def get_urls(self) -> list[URLPattern]:
        name = f"rules_{self.opts.model_name}_price"
        return [path("price/", self.admin_site.admin_view(self.price_view), name=name), *super().get_urls()]

    def price_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        form = self.get_form(request)(request.POST)
        faults = [(field, errors[0]) for field, errors in form.errors.items() if field != "name"]
        if not faults:
            return HttpResponse(escape(self.describe_price(form.instance)))
        field, fault = faults[0]
        return HttpResponse(escape(fault if form.data.get(field) else "Fill in the figures to see the price."))


@admin.register(models.Race)
class RaceAdmin(PricedAdmin):
    form = RaceForm
    columns = ["points", "stat_line"]

    def get_fields(self, request: HttpRequest, obj: models.Entry | None = None) -> list[Any]:
        return ["name", *STATS, "price", "traits", "summary", "retired"]

    def _frozen(self, entry: models.Entry) -> Race:
        race = freeze_entry("races", entry.row())
        assert isinstance(race, Race)
        return race

    def describe_price(self, entry: models.Entry) -> str:
        race = self._frozen(entry)
        shooting = line_price({key: race.line[key] for key in MISSILE_STATS})
        line, whole = line_price(race.line) - shooting, race_price(race, current_catalogue())
        traits = f" ({line} for the stat line, {whole - line} for traits)" if whole != line else ""
        return f"{whole} points a stand{traits}. Its missile skill adds {shooting} if it has a missile weapon."

    @admin.display(description=" · ".join(stat.short for stat in STATS.values()))
    def stat_line(self, entry: models.Entry) -> str:
        return " · ".join(stat.show(getattr(entry, key)) for key, stat in STATS.items())

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        catalogue = current_catalogue()

        @admin.display(description="points a stand")
        def points(entry: models.Entry) -> int:
            return race_price(catalogue.races[entry.key], catalogue)

        return [points if column == "points" else column for column in super().get_list_display(request)]


class ShootingAdmin(PricedAdmin):
    def _frozen(self, entry: models.Entry) -> MissileWeapon | WarMachine:
        weapon = freeze_entry(self.section, entry.row())
        assert isinstance(weapon, MissileWeapon | WarMachine)
        return weapon

    def describe_price(self, entry: models.Entry) -> str:
        weapon = self._frozen(entry)
        if weapon.price == weapon.formula_price:
            return f"{weapon.price} points, as the formula gives."
        return f"{weapon.price} points. The formula gives {weapon.formula_price}."

    @admin.display(description="points")
    def charged(self, entry: models.Entry) -> str:
        weapon = self._frozen(entry)
        return f"{weapon.price} (formula)" if weapon.points is None else str(weapon.price)


@admin.register(models.MissileWeapon)
class MissileWeaponAdmin(ShootingAdmin):
    columns = ["close", "long", "might", "charged"]
    filters = ["move_or_fire"]


@admin.register(models.WarMachine)
class WarMachineAdmin(ShootingAdmin):
    form = WarMachineForm
    columns = ["close", "close_hits", "long", "long_hits", "might", "charged"]
    filters = ["indirect", "breath"]


@admin.register(models.Mount)
class MountAdmin(EntryAdmin):
    columns = ["move", "bonuses"]

    def bonuses(self, entry: models.Entry) -> str:
        return ", ".join(f"+{getattr(entry, key)} {STATS[key].short}" for key in MOUNT_BONUSES if getattr(entry, key))


@admin.register(models.Armour)
class ArmourAdmin(EntryAdmin):
    columns = ["slot", "protection"]
    filters = ["slot"]


@admin.register(models.MeleeWeapon)
class MeleeWeaponAdmin(EntryAdmin):
    columns = ["points", "summary"]
    filters = ["two_handed", "braces"]


@admin.register(models.Trait)
class TraitAdmin(EntryAdmin):
    form = TraitForm
    columns = ["charged", "summary"]

    @admin.display(description="points")
    def charged(self, trait: models.Trait) -> str:
        return ", ".join(f"{level}: {points}" for level, points in trait.levels) or str(trait.points)

    def uses(self, entry: models.Entry) -> int:
        levels = [f"{entry.key}:{level}" for level, _ in entry.row()["levels"]]
        return units_using("grades", entry.key, *levels)


@admin.register(models.Item)
class ItemAdmin(EntryAdmin):
    form = ItemForm
    columns = ["kind", "points", "summary"]
    filters = ["kind"]
    fieldsets = [
        (None, {"fields": ["name", "kind", "points", "summary", "retired"]}),
        ("On the stand", {"fields": ["protection", "mage_levels", "for_mages", "two_handed", "traits"]}),
        (
            "On the dice",
            {
                "description": "These change rolls, never the stat line or its price.",
                "fields": [
                    *("combat_skill", "might", "to_hit", "to_wound", "shooting_to_hit", "shot_at", "break_dice"),
                    *("steady", "great_weapon", "against_race", "against_combat_skill", "against_to_wound"),
                ],
            },
        ),
    ]


@admin.register(models.Realm)
class RealmAdmin(EntryAdmin):
    columns = ["plane"]
    filters = ["plane"]


@admin.register(models.Spell)
class SpellAdmin(EntryAdmin):
    columns = ["realm", "level", "summary"]
    filters = ["realm", "level"]
    list_select_related = ["realm"]

    def uses(self, entry: models.Entry) -> int:
        """A unit names realms and not spells, so a spell counts the units that use its realm."""
        return units_using("realms", entry.row()["realm"])
