"""What players make. Choices are stored as validated documents; prices never are. Only `writes` changes these."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_slug() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    """128 random bits, in letters and digits, so that no chat program takes the end of a link for punctuation."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(26))


class Owner(models.Model):
    """A guest, known by the hash of their cookie."""

    cookie_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Owner {self.pk}"


class Versioned(models.Model):
    """A document that tabs edit. `tab` and `turn` name the last write, so that a tab never conflicts with itself."""

    document = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    tab = models.CharField(max_length=32, blank=True)
    turn = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Army(Versioned):
    """Its document holds its settings: name, points limit, house rules and notes."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="armies")
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    updated = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("army", args=[self.slug])


class Unit(Versioned):
    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="units")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return f"Unit {self.pk}"


class EntryUse(models.Model):
    """Which unit names which catalogue entry, so that nothing has to scan the documents."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="uses")
    group = models.CharField(max_length=20)
    key = models.CharField(max_length=80)

    class Meta:
        indexes = [models.Index(fields=["group", "key"])]

    def __str__(self) -> str:
        return f"{self.group}/{self.key}"
