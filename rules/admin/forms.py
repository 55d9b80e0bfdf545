"""The admin's forms: names that cannot be confused, and traits picked from a list rather than typed as JSON."""

import re
from typing import Any

from django import forms

from rules.catalogue import current_catalogue
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import Grade
from rules.engine.legions.names import NOUNS, known_key, name_of
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.text import BLANKS, fold, listed, quoted
from rules.models import SECTION_OF, Entry
from rules.models.legions import MAX_POINTS
from rules.usage import units_using

WEAPON_SECTIONS = ("melee_weapons", "missile_weapons", "war_machines")
_LEVEL_LINE = re.compile(r"([0-9]{1,2}\+?)\s*[=:]\s*([0-9]{1,6})")


def group_of(section: str) -> str:
    """The Catalogue attribute among which a section's names and keys are unique."""
    return "weapons" if section in WEAPON_SECTIONS else section


def name_clash(catalogue: Catalogue, section: str, key: str, name: str) -> str:
    """Why an entry cannot have this name, if it cannot. Army files find entries by their names, old ones too."""
    if section == "spells":
        return ""
    for other in getattr(catalogue, group_of(section)).values():
        if other.key != key and fold(name) in map(fold, (other.name, *other.former_names)):
            was = "has" if fold(name) == fold(other.name) else "once had"
            return f"{quoted(other.name)} {was} that name, and army files would confuse the two. Choose another."
    grade = known_key(catalogue, "grades", name) if section == "traits" else None
    if grade and catalogue.grades[grade].trait.key != key:
        return f"That is how the {NOUNS['grades']} {quoted(name_of(catalogue, 'grades', grade))} is written."
    return ""


def trait_holders(catalogue: Catalogue, grades: set[str]) -> list[str]:
    """The names of the catalogue entries that bring any of these traits."""
    holders = [race.name for race in catalogue.races.values() if grades & set(race.traits)]
    holders += [item.name for item in catalogue.items.values() if grades & set(item.traits)]
    return holders + [trait.name for trait in catalogue.traits.values() if grades & set(trait.includes)]


class TraitsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple(attrs={"class": "columns"})

    def offer(self, grades: list[Grade], held: list[str]) -> None:
        offered = [grade for grade in grades if not grade.trait.retired or grade.key in held]
        self.choices = [(grade.key, f"{grade.name} ({grade.points})") for grade in offered]


class LevelsField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 5, "cols": 20})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(f"{level} = {points}" for level, points in value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (self.prepare_value(initial) or "").split() != (data or "").split()

    def clean(self, value: Any) -> list[list[Any]]:
        levels: dict[str, int] = {}
        for line in filter(None, map(str.strip, super().clean(value).splitlines())):
            found = _LEVEL_LINE.fullmatch(line)
            if not found or int(found[2]) > MAX_POINTS:
                raise forms.ValidationError(f'Write {quoted(line)} like "2 = 30" or "5+ = 15", up to {MAX_POINTS:,}.')
            if found[1] in levels:
                raise forms.ValidationError(f"Level {found[1]} is listed twice.")
            levels[found[1]] = int(found[2])
        return [[level, points] for level, points in levels.items()]


class EntryForm(forms.ModelForm[Entry]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = current_catalogue()
        if isinstance(traits := self.fields.get("traits"), TraitsField):
            traits.offer(list(self.catalogue.grades.values()), self.initial.get("traits", []))

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError("A name cannot hold control characters.")
        if re.search("[,;]", name) and SECTION_OF[type(self.instance)] != "spells":
            raise forms.ValidationError("A name cannot hold a comma or a semicolon: they part the names in a list.")
        if fold(name) in BLANKS:
            raise forms.ValidationError("A spreadsheet would read that name as an empty cell. Choose another.")
        if clash := name_clash(self.catalogue, SECTION_OF[type(self.instance)], self.instance.key, name):
            raise forms.ValidationError(clash)
        return name


class RaceForm(EntryForm):
    traits = TraitsField(label="Innate traits", required=False, help_text="Every stand has these, and pays for them.")


class ItemForm(EntryForm):
    traits = TraitsField(label="Traits that it gives", required=False, help_text="The bearer pays for these too.")
    against_race = forms.ChoiceField(label="Bane of", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("against_race"), forms.ChoiceField):
            field.choices = [("", "No race"), *((key, race.name) for key, race in self.catalogue.races.items())]


class WarMachineForm(EntryForm):
    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        for field in ("close_hits", "long_hits"):
            if self.cleaned_data.get(field):
                setattr(self.instance, field, str(parse_hits(self.cleaned_data[field])))


class TraitForm(EntryForm):
    levels = LevelsField(required=False, help_text='One level and its points to a line: "1 = 15", or "5+ = 15".')
    includes = TraitsField(required=False, help_text="These come free with it.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        key, included = self.instance.key, self.catalogue.included
        # A trait that includes this one is not on offer: each would make the other free.
        plain = [g for g in self.catalogue.grades.values() if not g.level and key not in (g.key, *included[g.key])]
        if isinstance(field := self.fields.get("includes"), TraitsField):
            field.offer(plain, self.initial.get("includes", []))

    def clean_levels(self) -> list[list[Any]]:
        levels: list[list[Any]] = self.cleaned_data["levels"]
        if not (saved := self.catalogue.traits.get(self.instance.key)):
            return levels
        kept = [level for level, _ in levels] or [""]
        lost = [grade for grade in saved.grades if grade.level not in kept]
        for grade in lost:
            if units_using("grades", grade.key) or trait_holders(self.catalogue, {grade.key}) or not saved.custom:
                needs = listed(trait_holders(self.catalogue, {grade.key}) or ["saved units or army files"])
                raise forms.ValidationError(f"{grade.name} has to stay, since {needs} may need it. Add a new trait.")
        return levels
