"""Mathain's factions, troops and options. They are retired and never deleted, since armies name them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from rules.admin.base import RetiringAdmin
from rules.engine.text import fold, quoted
from rules.models import Entry, Faction, Option, Troop
from rules.usage import units_using


class MathainForm(forms.ModelForm[Entry]):
    def clean(self) -> None:
        """Army files find an entry by its name, and a troop by its name within its faction."""
        name, others = (
            self.cleaned_data.get("name", ""),
            type(self.instance)._default_manager.exclude(pk=self.instance.pk),
        )
        if "faction" in self.fields:
            others = Troop.objects.exclude(pk=self.instance.pk).filter(faction=self.cleaned_data.get("faction"))
        for other in others:
            if fold(name) in map(fold, (other.name, *other.former_names)):
                self.add_error("name", f"{quoted(other.name)} has or had that name. Choose another.")


class TroopForm(MathainForm):
    options = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("options"), forms.ChoiceField):
            field.choices = list(Option.objects.values_list("key", "name"))

    def clean_options(self) -> list[str]:
        options: list[str] = self.cleaned_data["options"]
        lost = set(self.initial.get("options", ())) - set(options)
        if units_using("troops", self.instance.key) and units_using("options", *lost):
            raise forms.ValidationError(
                "Saved units may have that option, so it has to stay. Retire the option instead."
            )
        return options


class MathainAdmin(RetiringAdmin):
    form = MathainForm

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["name", *self.columns, "custom", *["used_by"] * (self.model is not Faction), "on_offer"]


@admin.register(Faction)
class FactionAdmin(MathainAdmin):
    columns = ["commanders", "cavalry", "special"]


@admin.register(Option)
class OptionAdmin(MathainAdmin):
    columns = ["points", "move", "summary"]


@admin.register(Troop)
class TroopAdmin(MathainAdmin):
    form = TroopForm
    columns = ["faction", "category", "move", "attacks", "defence", "strength", "points"]
    filters = ["faction", "category"]
    list_select_related = ["faction"]
