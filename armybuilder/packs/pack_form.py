"""The form on which a pack is written. All but its name and its points limit is for Legions of Battle only."""

from collections.abc import Iterable
from typing import NamedTuple

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import ValidationError

from armybuilder.editions.shelf import Book, shelf_of
from armybuilder.games.registry import BOOKS, DEFAULT
from armybuilder.models import Owner
from rules.catalogue import current_revision
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stats import STATS
from rules.engine.messages import Text
from rules.engine.packs import MAX_MAGE_LEVEL, RulePack, StatLimits
from rules.engine.refusals import refusal
from rules.number_field import WholeNumberField

# The rules that have one field each, of the same name.
_SINGLE_RULES = ("name", "points_limit", "max_mage_level", "max_copies", "max_unit_share", "homebrew", "lift_caps")
# The rules that have a field for each of their keys, named as in "shares-rare".
_KEYED_RULES = {"shares": tuple(SHARES), "stat_limits": tuple(StatLimits.model_fields)}
_NOT_ON_OFFER = gettext_lazy("Something that you ticked is no longer on offer, and has been taken off. Save again.")


class Tick(NamedTuple):
    value: str
    label: Text
    is_ticked: bool


class TickGroup(NamedTuple):
    label: Text
    ticks: list[Tick]


class PercentField(WholeNumberField):
    def to_python(self, value: object) -> int | None:
        return super().to_python(value.strip().removesuffix("%") if isinstance(value, str) else value)


def _figure(
    label: StrOrPromise,
    blank: StrOrPromise,
    help_text: StrOrPromise = "",
    kind: type[WholeNumberField] = WholeNumberField,
) -> WholeNumberField:
    """`blank` says what an empty box means. Its limits are RulePack's."""
    box = forms.TextInput({"inputmode": "numeric", "placeholder": blank})
    return kind(label=label, required=False, help_text=help_text, widget=box)


def _mage_levels() -> list[tuple[str, str]]:
    levels = [(str(level), _("Level %(level)s") % {"level": level}) for level in range(1, MAX_MAGE_LEVEL + 1)]
    return [("", _("Any level")), ("0", _("No mages")), *levels]


class PackForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), error_messages={"required": gettext_lazy("Give it a name.")})
    points_limit = _figure(gettext_lazy("Points limit"), blank=gettext_lazy("Each army's own"))
    max_unit_share = _figure(
        gettext_lazy("Dearest unit (%)"),
        blank=gettext_lazy("Any"),
        help_text=gettext_lazy("Its share of the points limit."),
        kind=PercentField,
    )
    max_copies = _figure(
        gettext_lazy("Most copies"), blank=gettext_lazy("Any"), help_text=gettext_lazy("Of units that are alike.")
    )
    max_mage_level = forms.TypedChoiceField(
        label=gettext_lazy("Highest mage level"),
        help_text=gettext_lazy("Before items."),
        choices=_mage_levels,
        coerce=int,
        empty_value=None,
        required=False,
    )
    homebrew = forms.BooleanField(label=gettext_lazy("Allow players' inventions and extras"), required=False)
    lift_caps = forms.BooleanField(label=gettext_lazy("Lift the rulebook's caps on stats and bonuses"), required=False)
    banned = forms.MultipleChoiceField(required=False, error_messages={"invalid_choice": _NOT_ON_OFFER})
    books = forms.MultipleChoiceField(required=False, error_messages={"invalid_choice": _NOT_ON_OFFER})

    rules: RulePack  # once the form is valid

    def __init__(self, data: QueryDict | None, original: RulePack, author: Owner | None) -> None:
        """`original` is what the form starts from: the pack that is edited or copied, or a blank one."""
        super().__init__(data, initial=_as_initial(original), use_required_attribute=False)
        for category, share in SHARES.items():
            wording = _("%(category)s, at least") if share.is_minimum else _("%(category)s, at most")
            label = wording % {"category": share.label}
            self.fields[f"shares-{category}"] = _figure(label, blank=str(share.percent), kind=PercentField)
        for stat in _KEYED_RULES["stat_limits"]:
            self.fields[f"stat_limits-{stat}"] = _figure(STATS[stat].label, blank=_("Any"))

        self._bannable = DEFAULT.bannable(DEFAULT.catalogue(current_revision()))
        self._offer("banned", (choice for group in self._bannable for choice in group.choices))
        self._books = _books_by_source(original, author)
        self._book_names = {key: name for _source, books in self._books for key, name in books}
        self._offer("books", self._book_names.items())

    def _offer(self, name: str, choices: Iterable[tuple[str, Text]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(value, str(label)) for value, label in choices]

    def clean(self) -> None:
        try:
            self.rules = RulePack.model_validate(self._document())
        except ValidationError as invalid:
            for error in invalid.errors():
                rule = str(error["loc"][0])
                field = "-".join(map(str, error["loc"])) if rule in _KEYED_RULES else rule
                self.add_error(field, str(refusal(error)))

    def _document(self) -> dict[str, object]:
        """Of the fields that could be read. Ticks come in the order of their choices, however they were sent."""
        data = self.cleaned_data
        document: dict[str, object] = {name: data[name] for name in _SINGLE_RULES if name in data}
        for rule, keys in _KEYED_RULES.items():
            figures = {key: data.get(f"{rule}-{key}") for key in keys}
            document[rule] = {key: figure for key, figure in figures.items() if figure is not None}
        document["banned"] = [tick.value for group in self.ban_groups for tick in group.ticks if tick.is_ticked]
        ticked_books = data.get("books", [])
        document["books"] = [
            {"key": key, "name": name} for key, name in self._book_names.items() if key in ticked_books
        ]
        return document

    # For its page. Django's widgets are too slow for some hundreds of ticks, so the template draws those.

    @property
    def share_fields(self) -> list[BoundField]:
        return [self[f"shares-{category}"] for category in _KEYED_RULES["shares"]]

    @property
    def stat_fields(self) -> list[BoundField]:
        return [self[f"stat_limits-{stat}"] for stat in _KEYED_RULES["stat_limits"]]

    @property
    def ban_groups(self) -> list[TickGroup]:
        return self._tick_groups("banned", self._bannable)

    @property
    def book_groups(self) -> list[TickGroup]:
        return self._tick_groups("books", self._books)

    def _tick_groups(self, name: str, groups: Iterable[tuple[Text, Iterable[tuple[str, Text]]]]) -> list[TickGroup]:
        ticked = set(self[name].value() or ())
        return [
            TickGroup(title, [Tick(value, label, value in ticked) for value, label in choices])
            for title, choices in groups
            if choices
        ]


def _as_initial(rules: RulePack) -> dict[str, object]:
    initial = {name: getattr(rules, name) for name in _SINGLE_RULES}
    for rule in _KEYED_RULES:
        initial |= {f"{rule}-{key}": figure for key, figure in getattr(rules, rule).items()}
    return {**initial, "banned": list(rules.banned), "books": [book.key for book in rules.books]}


def _books_by_source(original: RulePack, author: Owner | None) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each book's key and name. A pack keeps a book that is not, or is no longer, on its author's shelf."""

    def choices(books: list[Book]) -> list[tuple[str, str]]:
        return [(book.provenance.book, book.provenance.list) for book in books]

    shelf = shelf_of(author, BOOKS[DEFAULT.key].key)
    on_the_shelf = {book.provenance.book for book in shelf.books}
    return [
        (_("Your books"), choices(shelf.own)),
        (_("Books that you follow"), choices(shelf.followed)),
        (_("Starter books"), choices(shelf.starters)),
        (_("Other books"), [(book.key, book.name) for book in original.books if book.key not in on_the_shelf]),
    ]
