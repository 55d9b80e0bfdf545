"""What players make. Choices are stored as validated documents; prices never are. Only `writes` changes these."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.games import GAMES


def new_slug() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    """128 random bits, in letters and digits, so that no chat program takes the end of a link for punctuation."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(26))


class Owner(models.Model):
    """An account, or a guest known by the hash of their cookie."""

    cookie_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)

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
    """Its document holds its settings: name, points limit, house rules and notes. An army list is one too."""

    game = models.CharField(max_length=40)  # a key of the registry
    starter = models.CharField(max_length=26, unique=True, null=True, blank=True)  # a starter list's permanent key
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, null=True, on_delete=models.CASCADE, related_name="armies")
    holders = models.ManyToManyField(Owner, related_name="held")  # the owner, and whoever opened the edit link
    share_token = models.CharField(max_length=26, unique=True, null=True, blank=True, default=new_token)
    edit_token = models.CharField(max_length=26, unique=True, default=new_token)
    updated = models.DateTimeField(default=timezone.now)
    binned = models.DateTimeField(null=True)
    first_list = models.CharField(max_length=12, blank=True)  # the slug of the list that it was begun from
    last_step = models.PositiveIntegerField(default=0)
    receipt = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("army", args=[self.slug])

    @property
    def title(self) -> str:
        return GAMES[self.game].settings.model_validate(self.document).title


class StarterList(Army):
    """A list that the site offers to everyone. It has no owner, and its key is its share token."""

    class Meta:
        proxy = True

    def __str__(self) -> str:
        return self.title


class PresentUnits(models.Manager["Unit"]):
    def get_queryset(self) -> models.QuerySet["Unit"]:
        return super().get_queryset().filter(removed=False)


class Unit(Versioned):
    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="units")
    position = models.PositiveIntegerField()
    removed = models.BooleanField(default=False)

    objects = PresentUnits()
    with_removed = models.Manager["Unit"]()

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


class Step(models.Model):
    """One step of an army's history. A change holds a document before and after, or two units that swapped."""

    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    label = models.TextField()
    changes = models.JSONField()
    run = models.CharField(max_length=120, blank=True)
    undone = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "number"], name="one_step_a_number")]

    def __str__(self) -> str:
        return self.label


class FrozenRoster(models.Model):
    """A roster as it stood at one moment. It outlives its army."""

    token = models.CharField(max_length=26, unique=True, default=new_token)
    army = models.ForeignKey(Army, null=True, on_delete=models.SET_NULL, related_name="frozen")
    owner = models.ForeignKey(Owner, null=True, on_delete=models.SET_NULL, related_name="frozen")
    created = models.DateTimeField(default=timezone.now)
    snapshot = models.JSONField()

    def __str__(self) -> str:
        return f"Frozen roster {self.pk}"


class Battle(models.Model):
    """Frozen copies of the armies, and the taps since. It outlives its armies."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="battles")
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    title = models.TextField()
    armies = models.JSONField()  # two snapshots; for an opponent with no link, its name and points
    taps = models.JSONField(default=list)
    receipts = models.JSONField(default=list)  # the ids of the latest taps, so that one sent twice counts once

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.slug])
