"""Forms made of menus, in which what one menu offers depends on what was chosen in those before it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django import forms
from django.http import QueryDict
from django_stubs_ext import StrOrPromise

from rules.engine.messages import Text

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Option:
    value: str
    label: Text
    is_chosen: bool


class MenuForm(forms.Form):
    """Its fields are `Menu`s, which are empty until `choose` fills them. A page hides an empty menu.

    It is never invalid. A value that a menu does not offer is left over from another unit, and gives way to the first.
    """

    def __init__(self, data: QueryDict, prefix: str | None = None) -> None:
        super().__init__(data, prefix=prefix, auto_id="%s", label_suffix="")

    def add_prefix(self, field_name: str) -> str:
        return f"{self.prefix}_{field_name}" if self.prefix else field_name

    def menus(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, Menu)]

    def choose(self, name: str, labels: Mapping[Choice, Text]) -> Choice:
        """Fills a menu, and gives the choice that the player made in it."""
        choices = {_as_sent(choice): choice for choice in labels}
        sent = self[name].data
        chosen = sent if sent in choices else next(iter(choices))
        menu = self.fields[name]
        assert isinstance(menu, Menu)
        if len(choices) > 1 or menu.always_shown:
            menu.options = [Option(value, labels[choice], value == chosen) for value, choice in choices.items()]
        return choices[chosen]

    def choose_number(self, name: str, numbers: Iterable[int]) -> int:
        return self.choose(name, {number: str(number) for number in numbers})

    def choose_number_or_none(self, name: str, numbers: Iterable[int], none_label: Text) -> int | None:
        labels: dict[int | None, Text] = {None: none_label}
        labels.update({number: str(number) for number in numbers})
        return self.choose(name, labels)

    def chosen_values(self) -> dict[str, str]:
        """What its menus stand at, as they would send it. Blanks are left out."""
        return {
            self.add_prefix(name): option.value
            for name, field in self.fields.items()
            if isinstance(field, Menu)
            for option in field.options
            if option.is_chosen and option.value
        }


class Menu(forms.Field):
    """With only one option there is nothing to ask, so it stays empty unless it is `always_shown`."""

    def __init__(self, label: StrOrPromise, *, always_shown: bool = False, wide: bool = False) -> None:
        super().__init__(label=label, required=False)
        self.always_shown = always_shown
        self.wide = wide
        self.options: list[Option] = []


def _as_sent(choice: object) -> str:
    """A choice as it stands in an address."""
    if choice is None:
        return ""
    if isinstance(choice, bool):
        return "1" if choice else "0"
    return str(choice)
