"""Mathain's factions, troops and options. They are retired and never deleted, since armies name them."""

from collections.abc import Iterable

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.admin.base import EntryAdmin, EntryT, OriginFilter
from rules.engine.text import fold, quoted
from rules.models import Entry, Faction, Option, Troop
from rules.usage import units_using


class MathainForm(forms.ModelForm[EntryT]):
    def clean(self) -> None:
        """Army files find an entry by its name, or by one that it used to have."""
        name = fold(self.cleaned_data.get("name", ""))
        for other in self.entries_to_differ_from():
            if name in map(fold, (other.name, *other.former_names)):
                refusal = _("%(entry)s has or had that name. Choose another.")
                self.add_error("name", refusal % {"entry": quoted(other.name)})

    def entries_to_differ_from(self) -> Iterable[Entry]:
        return type(self.instance)._default_manager.exclude(pk=self.instance.pk)


def _option_choices() -> list[tuple[str, str]]:
    return list(Option.objects.values_list("key", "name"))


class TroopForm(MathainForm[Troop]):
    options = forms.MultipleChoiceField(
        label=gettext_lazy("Options"), choices=_option_choices, required=False, widget=forms.CheckboxSelectMultiple
    )

    def entries_to_differ_from(self) -> Iterable[Entry]:
        """Troops of two factions can share a name."""
        return Troop.objects.filter(faction=self.cleaned_data.get("faction")).exclude(pk=self.instance.pk)

    def clean_options(self) -> list[str]:
        options: list[str] = self.cleaned_data["options"]
        dropped = set(self.initial.get("options", ())) - set(options)
        if units_using("troops", self.instance.key) and units_using("options", *dropped):
            raise forms.ValidationError(
                _("Saved units may have that option, so it has to stay. Retire the option instead.")
            )
        return options


class MathainAdmin(EntryAdmin[EntryT]):
    form: type[forms.ModelForm[EntryT]] = MathainForm

    def has_delete_permission(self, request: HttpRequest, obj: EntryT | None = None) -> bool:
        return False


@admin.register(Faction)
class FactionAdmin(MathainAdmin[Faction]):
    # An army names its faction and a unit does not, so there are no uses to count.
    list_display = ["name", "commanders", "cavalry", "special", "custom", "on_offer"]


@admin.register(Option)
class OptionAdmin(MathainAdmin[Option]):
    list_display = ["name", "points", "move", "summary", "custom", "used_by", "on_offer"]


@admin.register(Troop)
class TroopAdmin(MathainAdmin[Troop]):
    form = TroopForm
    list_display = [
        "name",
        "faction",
        "category",
        "move",
        "attacks",
        "defence",
        "strength",
        "points",
        "custom",
        "used_by",
        "on_offer",
    ]
    list_filter = [OriginFilter, "faction", "category", "retired"]
    list_select_related = ["faction"]
