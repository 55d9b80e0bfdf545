import secrets
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import slugify

from rules.engine.documents import MAX_NAME


def figure(label: str, lowest: int, highest: int, **options: Any) -> "models.IntegerField[Any, Any]":
    """A whole number whose refusals name it."""
    name = label[0].upper() + label[1:]
    too_low = MinValueValidator(lowest, f"{name} must be at least {lowest}.")
    too_high = MaxValueValidator(highest, f"{name} %(show_value)s is past its cap of {highest:,}.")
    return models.IntegerField(label, validators=[too_low, too_high], **options)


class Revision(models.Model):
    """One row, whose token changes with every edit. Each process compares it with the catalogue that it holds."""

    token = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.token


class Entry(models.Model):
    key = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    former_names = models.JSONField(default=list, editable=False)
    summary = models.TextField(max_length=1000, blank=True, help_text="The reminder that players read.")
    page = models.PositiveSmallIntegerField("book page", null=True, editable=False)
    ruling = models.CharField(max_length=40, blank=True, editable=False)
    custom = models.BooleanField(default=True, editable=False)
    retired = models.BooleanField(
        default=False, help_text="A retired entry leaves the menus, and keeps working in the armies that have it."
    )

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # The random part keeps a custom key clear of later book entries and of other sites' entries.
        self.key = self.key or f"{slugify(self.name)[:40] or 'custom'}-{secrets.token_hex(4)}"
        saved_name = type(self)._default_manager.filter(pk=self.pk).values_list("name", flat=True).first()
        if saved_name and saved_name != self.name and saved_name not in self.former_names:
            self.former_names = [*self.former_names, saved_name]
        super().save(*args, **kwargs)

    def row(self) -> dict[str, Any]:
        """Its fields as plain data, as the engine and the data files hold them."""
        return {field.name: getattr(self, field.attname) for field in self._meta.fields if field.name != "id"}
