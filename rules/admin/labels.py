"""Translated names for the models and fields that Django would otherwise name in English, after their code.

A `verbose_name` in a model's source is part of its migrations. One that is given here is not, and still reaches every
form, column and filter.
"""

from django.db.models import Model
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from rules import models

MODEL_NAMES = {
    models.Race: (gettext_lazy("race"), gettext_lazy("races")),
    models.Mount: (gettext_lazy("mount"), gettext_lazy("mounts")),
    models.Armour: (gettext_lazy("armour"), pgettext_lazy("several", "armour")),
    models.MeleeWeapon: (gettext_lazy("melee weapon"), gettext_lazy("melee weapons")),
    models.MissileWeapon: (gettext_lazy("missile weapon"), gettext_lazy("missile weapons")),
    models.WarMachine: (gettext_lazy("war machine"), gettext_lazy("war machines")),
    models.Trait: (gettext_lazy("trait"), gettext_lazy("traits")),
    models.Item: (gettext_lazy("magic item"), gettext_lazy("magic items")),
    models.Realm: (gettext_lazy("realm"), gettext_lazy("realms")),
    models.Spell: (gettext_lazy("spell"), gettext_lazy("spells")),
    models.Faction: (gettext_lazy("Mathain faction"), gettext_lazy("Mathain factions")),
    models.Option: (gettext_lazy("Mathain option"), gettext_lazy("Mathain options")),
    models.Troop: (gettext_lazy("Mathain troop"), gettext_lazy("Mathain troops")),
}
FIELD_LABELS = {
    "name": gettext_lazy("name"),
    "summary": gettext_lazy("summary"),
    "custom": gettext_lazy("custom"),
    "retired": gettext_lazy("retired"),
    "slot": gettext_lazy("slot"),
    "move_or_fire": gettext_lazy("move or fire"),
    "indirect": gettext_lazy("indirect"),
    "levels": gettext_lazy("levels"),
    "includes": gettext_lazy("includes"),
    "effects": gettext_lazy("effects"),
    "kind": gettext_lazy("kind"),
    "plane": gettext_lazy("plane"),
    "realm": gettext_lazy("realm"),
    "lasts": gettext_lazy("lasts"),
    "faction": gettext_lazy("faction"),
    "category": gettext_lazy("category"),
    "strength": gettext_lazy("strength"),
    "options": gettext_lazy("options"),
}


def name_model(model: type[Model], one: StrOrPromise, many: StrOrPromise) -> None:
    model._meta.verbose_name = one
    model._meta.verbose_name_plural = many


def label_catalogue() -> None:
    for model, (one, many) in MODEL_NAMES.items():
        name_model(model, one, many)
        for field in model._meta.fields:
            field.verbose_name = FIELD_LABELS.get(field.name, field.verbose_name)
