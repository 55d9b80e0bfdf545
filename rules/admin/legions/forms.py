"""The entries' forms: names that cannot be confused, and traits picked from a list rather than typed as JSON."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from rules import models
from rules.admin.base import EntryT
from rules.catalogue import current_catalogue
from rules.effects_field import EffectsField
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.custom import MAX_CUSTOM_ENTRIES, count_custom
from rules.engine.legions.entries import Grade
from rules.engine.legions.names import called, known_key
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.messages import all_of, figure
from rules.engine.numbers import read_number
from rules.engine.text import BLANKS, fold, quoted
from rules.models import SECTION_OF, group_of
from rules.models.base import MAX_POINTS
from rules.usage import units_using

Levels = list[list[str | int]]  # as a trait stores them: each is a level and its points

_LEVEL_LINE = re.compile(r"(?P<level>[0-9]{1,2}\+?)\s*[=:]\s*(?P<points>[0-9].*)")


def trait_holders(catalogue: Catalogue, grades: set[str]) -> list[str]:
    """The names of the catalogue entries that bring any of these traits."""
    races = [race.name for race in catalogue.races.values() if grades.intersection(race.traits)]
    items = [item.name for item in catalogue.items.values() if grades.intersection(item.traits)]
    traits = [trait.name for trait in catalogue.traits.values() if grades.intersection(trait.includes)]
    return [*races, *items, *traits]


class CopyForm(forms.Form):
    """The query of a link that starts a new entry from a copy."""

    copy = forms.CharField()  # the original's key


class TraitsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple(attrs={"class": "columns"})


class LevelsField(forms.CharField):
    """A trait's levels, typed one to a line."""

    widget = forms.Textarea(attrs={"rows": 5, "cols": 20})

    @staticmethod
    def as_text(levels: object) -> str:
        """Stored levels as they would be typed. What was typed stays as it is."""
        if isinstance(levels, list):
            return "\n".join(f"{level} = {points}" for level, points in levels)
        return str(levels or "")

    def prepare_value(self, value: object) -> str:
        return self.as_text(value)

    def has_changed(self, initial: object, data: object) -> bool:
        return self.as_text(initial).split() != self.as_text(data).split()

    def clean(self, value: object) -> Levels:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        points_by_level: dict[str, int] = {}
        for line in lines:
            found = _LEVEL_LINE.fullmatch(line)
            points = read_number(found["points"]) if found else None
            if not found or not isinstance(points, int) or points > MAX_POINTS:
                refusal = _('Write %(line)s like "2 = 30" or "5+ = 15", up to %(most)s.')
                raise forms.ValidationError(refusal % {"line": quoted(line), "most": str(figure(MAX_POINTS))})
            if found["level"] in points_by_level:
                raise forms.ValidationError(_("Level %(level)s is listed twice.") % {"level": found["level"]})
            points_by_level[found["level"]] = points
        return [[level, points] for level, points in points_by_level.items()]


class EntryForm(forms.ModelForm[EntryT]):
    def __init__(self, *args: Any, planned: Catalogue | None = None, **kwargs: Any) -> None:
        """`planned` is for an entry from a file: the catalogue as it would be after the import."""
        super().__init__(*args, **kwargs)
        self.is_from_a_file = planned is not None
        self.catalogue = planned or current_catalogue()
        for name, choices in self.catalogue_choices().items():
            field = self.fields.get(name)  # staff who may only look get a form without it
            if isinstance(field, forms.ChoiceField):
                field.choices = choices

    def catalogue_choices(self) -> dict[str, list[tuple[str, str]]]:
        """What each field that names other entries may name."""
        return {}

    def trait_choices(self, field: str) -> list[tuple[str, str]]:
        """A retired trait is offered only to an entry that holds it already."""
        grades = self.catalogue.grades
        if self.is_from_a_file:  # which shows no menu, and can have thousands of entries
            offered = [grades[key] for key in self.data.get(field, []) if key in grades]
        else:
            held = self.initial.get(field, [])
            offered = [grade for grade in grades.values() if not grade.trait.retired or grade.key in held]
        return [(grade.key, f"{grade.name} ({grade.points})") for grade in offered]

    def clean(self) -> None:
        super().clean()
        if not self.instance.key and count_custom(self.catalogue) >= MAX_CUSTOM_ENTRIES:
            refusal = ngettext(
                "A site can have %(count)s custom entry. Delete one first.",
                "A site can have %(count)s custom entries. Delete one first.",
                MAX_CUSTOM_ENTRIES,
            )
            raise forms.ValidationError(refusal % {"count": str(figure(MAX_CUSTOM_ENTRIES))})

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        is_named_in_files = not isinstance(self.instance, models.Spell)
        if not name.isprintable():
            raise forms.ValidationError(_("A name cannot hold control characters."))
        if is_named_in_files and re.search("[,;]", name):
            raise forms.ValidationError(_("A name cannot hold a comma or a semicolon: they part the names in a list."))
        if fold(name) in BLANKS:
            raise forms.ValidationError(_("A spreadsheet would read that name as an empty cell. Choose another."))
        if is_named_in_files:
            self.check_name_is_free(name)
        return name

    def check_name_is_free(self, name: str) -> None:
        """Army files find entries by their names, former ones too."""
        group = group_of(SECTION_OF[type(self.instance)])
        for other in called(self.catalogue, group, name):
            if other.key == self.instance.key:
                continue
            if fold(name) == fold(other.name):
                refusal = _("%(entry)s has that name, and army files would confuse the two. Choose another.")
            else:
                refusal = _("%(entry)s once had that name, and army files would confuse the two. Choose another.")
            raise forms.ValidationError(refusal % {"entry": quoted(other.name)})


class RaceForm(EntryForm[models.Race]):
    traits = TraitsField(
        label=gettext_lazy("Innate traits"),
        required=False,
        help_text=gettext_lazy("Every stand has these, and pays for them."),
    )

    def catalogue_choices(self) -> dict[str, list[tuple[str, str]]]:
        return {"traits": self.trait_choices("traits")}


class ItemForm(EntryForm[models.Item]):
    traits = TraitsField(
        label=gettext_lazy("Traits that it gives"),
        required=False,
        help_text=gettext_lazy("The bearer pays for these too."),
    )
    against_race = forms.ChoiceField(label=gettext_lazy("Bane of"), required=False)
    effects = EffectsField(
        label=gettext_lazy("Effects"),
        required=False,
        help_text=gettext_lazy("These change dice rolls, and the odds count them."),
    )

    def catalogue_choices(self) -> dict[str, list[tuple[str, str]]]:
        races = self.catalogue.races
        keys = races.keys() & {self.data.get("against_race")} if self.is_from_a_file else races
        return {
            "traits": self.trait_choices("traits"),
            "against_race": [("", _("No race")), *((key, races[key].name) for key in keys)],
        }


class WarMachineForm(EntryForm[models.WarMachine]):
    def clean_close_hits(self) -> str:
        return _tidied_hits(self.cleaned_data["close_hits"])

    def clean_long_hits(self) -> str:
        return _tidied_hits(self.cleaned_data["long_hits"])


def _tidied_hits(text: str) -> str:
    """Writes "d6 - 1" as "D6-1". What is no roll stays as it is, for the model's validator to refuse."""
    try:
        return str(parse_hits(text))
    except ValueError:
        return text


class TraitForm(EntryForm[models.Trait]):
    levels = LevelsField(
        label=gettext_lazy("Levels"),
        required=False,
        help_text=gettext_lazy('One level and its points to a line: "1 = 15", or "5+ = 15".'),
    )
    includes = TraitsField(
        label=gettext_lazy("Includes"), required=False, help_text=gettext_lazy("These come free with it.")
    )
    effects = EffectsField(
        label=gettext_lazy("Effects"),
        required=False,
        help_text=gettext_lazy("These change dice rolls, and the odds count them."),
    )

    def catalogue_choices(self) -> dict[str, list[tuple[str, str]]]:
        offered = self.trait_choices("includes")
        return {"includes": [(key, label) for key, label in offered if self._can_include(self.catalogue.grades[key])]}

    def _can_include(self, grade: Grade) -> bool:
        if grade.level or grade.key == self.instance.key:
            return False
        # If it includes this trait, each would make the other free.
        return self.instance.key not in self.catalogue.included[grade.key]

    def check_name_is_free(self, name: str) -> None:
        """Nor can it be another trait's name with a level, such as "Shock 2"."""
        super().check_name_is_free(name)
        key = known_key(self.catalogue, "grades", name)
        if key and self.catalogue.grades[key].trait.key != self.instance.key:
            refusal = _("That is how the trait %(trait)s is written.")
            raise forms.ValidationError(refusal % {"trait": quoted(self.catalogue.grades[key].name)})

    def clean_levels(self) -> Levels:
        levels: Levels = self.cleaned_data["levels"]
        saved = self.catalogue.traits.get(self.instance.key)
        if saved is None:
            return levels
        kept = [level for level, _points in levels] or [""]  # a trait with no levels has one grade, of level ""
        for grade in saved.grades:
            if grade.level not in kept:
                self._check_can_be_dropped(grade)
        return levels

    def _check_can_be_dropped(self, grade: Grade) -> None:
        holders = trait_holders(self.catalogue, {grade.key})
        if holders:
            refusal = ngettext(
                "%(trait)s has to stay, since %(entries)s may need it. Add a new trait.",
                "%(trait)s has to stay, since %(entries)s may need it. Add a new trait.",
                len(holders),
            )
            raise forms.ValidationError(refusal % {"trait": grade.name, "entries": str(all_of(holders))})
        if not grade.trait.custom or units_using("grades", grade.key):
            refusal = _("%(trait)s has to stay, since saved units or army files may need it. Add a new trait.")
            raise forms.ValidationError(refusal % {"trait": grade.name})
