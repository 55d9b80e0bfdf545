"""The small fields that the forms of inventions are made of."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django import forms
from django.utils.text import capfirst

from rules.engine.messages import Text
from rules.number_field import WholeNumberField

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Label


def figure(
    label: "Label", required: bool = False, initial: int | None = None, placeholder: "Label" = ""
) -> WholeNumberField:
    """Its limits are its document's."""
    box = forms.TextInput({"inputmode": "numeric", "class": "narrow-box", "placeholder": placeholder})
    return WholeNumberField(label=label, required=required, initial=initial, widget=box)


def roll(label: "Label") -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.TextInput({"class": "narrow-box"}))


def tick(label: "Label") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def menu(label: "Label", choices: Mapping[str, Text], required: bool = True) -> forms.ChoiceField:
    def in_the_readers_language() -> list[tuple[str, str]]:
        return [(key, capfirst(str(text))) for key, text in choices.items()]

    return forms.ChoiceField(label=label, choices=in_the_readers_language, required=required)
