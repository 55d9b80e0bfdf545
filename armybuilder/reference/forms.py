"""The reference's search and its weapon calculator."""

from django import forms

from rules.engine.legions.stats import MAX_STAT
from rules.engine.legions.weapon_price import band_faults
from rules.models.legions import MAX_RANGE, validate_hits


class WeaponForm(forms.Form):
    might = forms.IntegerField(min_value=0, max_value=MAX_STAT)
    close = forms.IntegerField(label="Close range", min_value=1, max_value=MAX_RANGE, required=False)
    long = forms.IntegerField(label="Long range", min_value=1, max_value=MAX_RANGE, required=False)
    close_hits = forms.CharField(label="Hits at close", required=False, validators=[validate_hits])
    long_hits = forms.CharField(label="Hits at long", required=False, validators=[validate_hits])

    def clean(self) -> None:
        if not self.errors:
            bands = {name: value for name, value in self.cleaned_data.items() if name != "might"}
            for field, fault in band_faults(**bands).items():
                self.add_error(field, str(fault))
