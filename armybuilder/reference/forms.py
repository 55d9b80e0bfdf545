"""The rulebook's weapon calculator. Legions of Battle only."""

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.engine.legions.stats import MAX_STAT
from rules.engine.legions.weapon_price import MAX_RANGE, band_faults, formula_price
from rules.models.legions import validate_hits
from rules.number_field import WholeNumberField

EXAMPLE_WEAPON = {"might": 4, "close": 12, "long": 24}


class WeaponForm(forms.Form):
    might = WholeNumberField(label=_("Might"), min_value=0, max_value=MAX_STAT)
    close = WholeNumberField(label=_("Close range"), min_value=1, max_value=MAX_RANGE, required=False)
    long = WholeNumberField(label=_("Long range"), min_value=1, max_value=MAX_RANGE, required=False)
    close_hits = forms.CharField(label=_("Hits at close"), required=False, validators=[validate_hits])
    long_hits = forms.CharField(label=_("Hits at long"), required=False, validators=[validate_hits])

    def __init__(self, data: QueryDict) -> None:
        """Until the player gives figures of their own, it prices an example."""
        super().__init__(data if "might" in data else EXAMPLE_WEAPON, label_suffix="")

    def clean(self) -> None:
        if self.errors:
            return
        bands = {name: value for name, value in self.cleaned_data.items() if name != "might"}
        for field, fault in band_faults(**bands).items():
            self.add_error(field, str(fault))

    def address_to_save(self) -> str:
        """Of the form for inventing it, with these figures filled in."""
        figures = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        kind = "war-machine" if figures.keys() & {"close_hits", "long_hits"} else "missile-weapon"
        return reverse("inventing:new", args=[kind], query=figures)

    def price(self) -> int | None:
        """None while a figure has a fault."""
        return formula_price(**self.cleaned_data) if self.is_valid() else None
