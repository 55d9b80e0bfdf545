"""What the entries of every game share."""

import secrets
from collections.abc import Iterable
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.base import ModelBase
from django.utils.functional import lazy
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from rules.engine.documents import MAX_NAME
from rules.engine.entry_rows import Row
from rules.engine.messages import Message

MAX_POINTS = 9_999

lazy_text = lazy(str, str)  # an engine's Message as a label, which Django words for each reader


def figure(
    label: StrOrPromise,
    lowest: int,
    highest: int,
    *,
    default: object = models.NOT_PROVIDED,
    help_text: StrOrPromise = "",
) -> "models.IntegerField[int, int]":
    """A whole number whose refusals name it."""
    return models.IntegerField(label, validators=_bounds(label, lowest, highest), default=default, help_text=help_text)


def optional_figure(
    label: StrOrPromise, lowest: int, highest: int, *, help_text: StrOrPromise
) -> "models.IntegerField[int | None, int | None]":
    validators = _bounds(label, lowest, highest)
    return models.IntegerField(label, validators=validators, null=True, blank=True, help_text=help_text)


def _bounds(label: StrOrPromise, lowest: int, highest: int) -> list[MinValueValidator | MaxValueValidator]:
    return [
        MinValueValidator(lowest, lazy(_too_low, str)(label, lowest)),
        MaxValueValidator(highest, lazy(_too_high, str)(label, highest)),
    ]


def _too_low(label: StrOrPromise, lowest: int) -> str:
    return str(Message("%(label)s must be at least %(least)s.", label=str(capfirst(label)), least=lowest))


def _too_high(label: StrOrPromise, highest: int) -> str:
    refusal = Message("%(label)s %(number)s is past its cap of %(most)s.", label=str(capfirst(label)), most=highest)
    return str(refusal.with_values(number="%(show_value)s"))  # which the validator fills in


class Revision(models.Model):
    """One row, whose token changes with every edit. Each process compares it with the catalogue that it holds."""

    token = models.CharField(max_length=32)
    corrections_had = models.PositiveIntegerField(default=0)  # see rules/data/corrections.toml

    def __str__(self) -> str:
        return self.token


class Entry(models.Model):
    """Saved armies name an entry by its key, which never changes. Army files name it by its name, or a former one."""

    key = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    former_names = models.JSONField(default=list, editable=False)
    summary = models.TextField(max_length=1000, blank=True, help_text=gettext_lazy("The reminder that players read."))
    page = models.PositiveSmallIntegerField(gettext_lazy("book page"), null=True, editable=False)
    ruling = models.CharField(max_length=40, blank=True, editable=False)
    custom = models.BooleanField(default=True, editable=False)
    retired = models.BooleanField(
        default=False,
        help_text=gettext_lazy("A retired entry leaves the menus, and keeps working in the armies that have it."),
    )

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def save(
        self,
        *,
        force_insert: bool | tuple[ModelBase, ...] = False,
        force_update: bool = False,
        using: str | None = None,
        update_fields: Iterable[str] | None = None,
    ) -> None:
        self.key = self.key or self._new_key()
        self.remember_name(type(self)._default_manager.filter(pk=self.pk).values_list("name", flat=True).first())
        super().save(force_insert=force_insert, force_update=force_update, using=using, update_fields=update_fields)

    @classmethod
    def from_row(cls, row: Row) -> Self:
        """The unsaved entry whose `row` this is."""
        attributes = {field.name: field.attname for field in cls._meta.fields}  # a row holds a foreign key's value
        return cls(**{attributes[name]: value for name, value in row.items()})

    def row(self) -> Row:
        """Its fields as plain data, as the engine and the data files hold them."""
        return {field.name: getattr(self, field.attname) for field in self._meta.fields if field.name != "id"}

    def _new_key(self) -> str:
        """The random part keeps a custom key clear of later book entries and of other sites' entries."""
        stem = slugify(self.name)[:40] or "custom"
        return f"{stem}-{secrets.token_hex(4)}"

    def remember_name(self, saved_name: str | None) -> None:
        """If it has been renamed, so that army files still find it."""
        if saved_name and saved_name != self.name and saved_name not in self.former_names:
            self.former_names = [*self.former_names, saved_name]
