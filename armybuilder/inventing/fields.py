"""The small fields that the forms of inventions are made of."""

from collections.abc import Mapping

from django import forms
from django.utils.text import capfirst
from django_stubs_ext import StrOrPromise

from rules.engine.messages import Text
from rules.number_field import WholeNumberField


def figure(
    label: StrOrPromise, required: bool = False, initial: int | None = None, placeholder: StrOrPromise = ""
) -> WholeNumberField:
    """Its limits are its document's."""
    box = forms.TextInput({"inputmode": "numeric", "class": "narrow-box", "placeholder": placeholder})
    return WholeNumberField(label=label, required=required, initial=initial, widget=box)


def roll(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.TextInput({"class": "narrow-box"}))


def tick(label: StrOrPromise) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def menu(label: StrOrPromise, choices: Mapping[str, Text], required: bool = True) -> forms.ChoiceField:
    def in_the_readers_language() -> list[tuple[str, str]]:
        return [(key, capfirst(str(text))) for key, text in choices.items()]

    return forms.ChoiceField(label=label, choices=in_the_readers_language, required=required)
