from django import forms

from armybuilder.core.forms import ButtonForm


class ShareLinkForm(ButtonForm):
    link = forms.CharField(required=False)  # the button that was pressed: "new" or "off"

    @property
    def turns_it_off(self) -> bool:
        pressed: str = self.cleaned_data["link"]
        return pressed == "off"
