"""What every form for an invention does. kinds.py has the fields of each, and its document checks them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ValidationError

from armybuilder.armies.loading import title_of
from armybuilder.inventing.workshop import Workshop
from armybuilder.models import Army
from rules.engine.entry_rows import row_of
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.entries import Entry
from rules.engine.legions.homebrew.checking import inclusion_fault, name_clashes
from rules.engine.legions.homebrew.describing import describe
from rules.engine.legions.homebrew.documents import MAX_NAMED, MODELS, STORED, Invented
from rules.engine.legions.homebrew.overlay import as_entry
from rules.engine.legions.names import called, known_key
from rules.engine.messages import Message, Text
from rules.engine.refusals import refusal
from rules.engine.roster import labelled
from rules.engine.text import fold, quoted

NEW_BOOK = "new"


@dataclass(frozen=True)
class Price:
    figure: Text
    reason: Text


@dataclass(frozen=True)
class Panel:
    """Fields that stand together. A folded one opens at a tap, or by itself if it has a fault or a choice."""

    fields: tuple[str, ...]
    title: Text = ""
    hint: Text = ""
    is_folded: bool = False


@dataclass(frozen=True)
class DrawnPanel:
    panel: Panel
    fields: list[BoundField]

    @property
    def is_open(self) -> bool:
        return any(
            field.errors or field.value() not in (None, False, "", [], "0", 0, field.field.initial)
            for field in self.fields
        )


class TraitsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class InventionForm(forms.Form):
    section: ClassVar[str]  # of the catalogue
    designer_section: ClassVar[str]
    title: ClassVar[Text]
    panels: ClassVar[tuple[Panel, ...]]
    blank: ClassVar[Mapping[str, object]] = {}

    name = forms.CharField(label=gettext_lazy("Name"), error_messages={"required": gettext_lazy("Give it a name.")})
    summary = forms.CharField(
        label=gettext_lazy("In your own words (optional)"), required=False, widget=forms.Textarea({"rows": 2})
    )
    book = forms.ChoiceField(label=gettext_lazy("Keep it in"), required=False)

    inventions: dict[str, Invented]  # once the form is valid: by key, and its own first
    catalogue: Catalogue  # likewise, as it would be with them

    def __init__(
        self, workshop: Workshop, key: str, data: QueryDict | None, initial: Mapping[str, object], home: Army | None
    ) -> None:
        """`home` is the book that has the invention, if it is being edited."""
        self.workshop = workshop
        self.key = key
        self.home = home
        self.in_the_book = STORED.validate_python(home.inventions) if home else {}
        self.original = self.in_the_book.get(key)
        self.digest_seen = data.get("was", "") if data else self._digest()  # of what the player has been shown
        super().__init__(data, initial={**self.blank, **initial}, use_required_attribute=False)

        if home or workshop.open_book:
            del self.fields["book"]
        else:
            books = [(book.slug, title_of(book)) for book in workshop.books]
            self.set_choices("book", [*books, (NEW_BOOK, _("A new book of yours"))])
        self.set_up()

    def set_up(self) -> None:
        """For a kind whose fields or choices cannot be declared."""

    def set_choices(self, name: str, choices: list[tuple[str, Text]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, str(label)) for key, label in choices]

    def offer_traits(self, name: str, with_levels: bool = True) -> None:
        """A retired trait is offered only to an invention that has it already."""
        held = self.initial.get(name, ())
        grades = sorted(
            self.workshop.catalogue_with({}, self.in_the_book).grades.values(), key=lambda grade: grade.name
        )
        offered = (grade for grade in grades if grade.key in held or not grade.trait.retired)
        choices = (grade for grade in offered if (with_levels or not grade.level) and grade.trait.key != self.key)
        self.set_choices(name, [(grade.key, f"{grade.name} ({grade.points})") for grade in choices])

    # Starting from something

    @classmethod
    def starting_points(cls, catalogue: Catalogue) -> dict[str, Entry]:
        return {key: entry for key, entry in getattr(catalogue, cls.section).items() if not entry.retired}

    @classmethod
    def fields_of(cls, entry: Entry, catalogue: Catalogue) -> dict[str, object]:
        """What the form shows for this entry."""
        return {name: value for name, value in row_of(entry).items() if name in MODELS[cls.section].model_fields}

    @classmethod
    def copy_of(cls, entry: Entry, catalogue: Catalogue) -> dict[str, object]:
        """A copy needs a name and a price of its own. The rulebook's summaries only repeat the figures."""
        fields = cls.fields_of(entry, catalogue) | {"name": "", "points": None}
        return fields if entry.custom else fields | {"summary": ""}

    # Checking

    def clean(self) -> None:
        if self.errors.keys() - {"name"}:
            return
        inventions = self._validated(self.documents())
        if inventions is None:
            return
        book = self.chosen_book
        self.in_the_book = STORED.validate_python(book.inventions) if book else {}
        self.catalogue = self.workshop.catalogue_with(inventions, self.in_the_book)
        self.inventions = self.priced(inventions)
        self.catalogue = self.workshop.catalogue_with(self.inventions, self.in_the_book)

        own = self.inventions[self.key]
        for field, fault in own.faults().items():
            self.add_error(field, str(fault))
        if fault := inclusion_fault(self.key, own, self.catalogue):
            self.add_error("includes", str(fault))
        if "name" not in self.errors and (fault := self._name_fault(own)):
            self.add_error("name", str(fault))
        self._check_nobody_has_changed_it()

    def documents(self) -> dict[str, dict[str, object]]:
        """The fields of each invention that the form makes, by key. What the form does not show stays as it was."""
        kept = self.original.stored() if self.original else {}
        model = MODELS[self.section]
        typed = {name: value for name, value in self.cleaned_data.items() if name in model.model_fields}
        document = {**kept, **typed, "section": self.section, "name": typed.get("name", "?")}
        if self.original and fold(self.original.name) != fold(str(document["name"])):
            document["former_names"] = (*self.original.former_names, self.original.name)[-MAX_NAMED:]
        return {self.key: {name: value for name, value in document.items() if value is not None}}

    def field_for(self, key: str, name: str) -> str | None:
        """The form's field for one of a document's."""
        return name if name in self.fields else None

    def priced(self, inventions: dict[str, Invented]) -> dict[str, Invented]:
        return inventions

    def _validated(self, documents: Mapping[str, dict[str, object]]) -> dict[str, Invented] | None:
        inventions = {}
        for key, document in documents.items():
            try:
                inventions[key] = MODELS[str(document["section"])].model_validate(document)
            except ValidationError as invalid:
                for error in invalid.errors():
                    self.add_error(self.field_for(key, str(error["loc"][0])), str(refusal(error)))
        return inventions if len(inventions) == len(documents) else None

    def _name_fault(self, own: Invented) -> Text:
        """Only its own book and the site count, so two players can use one name."""
        if self.original and self.original.name == own.name:
            return ""
        others = {key: other for key, other in self.in_the_book.items() if key != self.key}
        if self.key in name_clashes({**others, self.key: own}):
            return Message("This book already has an invention called %(name)s.", name=quoted(own.name))
        site = self.workshop.site
        if called(site, own.GROUP, own.name) or (own.section == "traits" and known_key(site, "grades", own.name)):
            return Message(
                "Every player has an entry called %(name)s already. Choose another name.", name=quoted(own.name)
            )
        return ""

    def _digest(self) -> str:
        parts = [each for key, each in self.in_the_book.items() if self.key in (key, each.part_of)]
        return sha256(str(sorted(part.model_dump_json() for part in parts)).encode()).hexdigest()[:16]

    def _check_nobody_has_changed_it(self) -> None:
        """The player is told once, and can then save over it."""
        is_saved = all(self.in_the_book.get(key) == each for key, each in self.inventions.items())
        if not self.original or is_saved or self.errors or self.digest_seen == self._digest():
            return
        theirs = describe(as_entry(self.key, self.original), self.workshop.catalogue_with({}, self.in_the_book))
        wording = _(
            "This was changed elsewhere while you typed. It now reads: %(name)s: %(rule)s Save again to keep yours."
        )
        self.add_error(None, wording % {"name": theirs.label, "rule": theirs.text})
        self.digest_seen = self._digest()

    @property
    def chosen_book(self) -> Army | None:
        """None for a new one."""
        slug = self.cleaned_data.get("book")
        own = next((book for book in self.workshop.books if book.slug == slug), None) if slug else None
        return self.home or self.workshop.open_book or own

    # Showing

    @property
    def drawn_panels(self) -> Iterator[DrawnPanel]:
        return (DrawnPanel(panel, [self[name] for name in panel.fields]) for panel in self.panels)

    @property
    def has_a_price(self) -> bool:
        """A price needs no name."""
        return not self.errors.keys() - {"name", "__all__"} and hasattr(self, "inventions")

    @property
    def first_fault(self) -> str:
        faulty = (field for field in self if field.errors and field.name != "name")
        return next((str(labelled(str(field.label), str(field.errors[0]))) for field in faulty), "")

    @property
    def entry(self) -> Entry:
        entry: Entry = getattr(self.catalogue, self.section)[self.key]
        return entry

    @property
    def rule(self) -> Text:
        """As a roster will print it."""
        return describe(self.entry, self.catalogue).text

    def price(self) -> Price:
        raise NotImplementedError
