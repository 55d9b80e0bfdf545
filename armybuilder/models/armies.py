"""An army, its units and its history. Only armies/editor.py changes their documents."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token


class Army(models.Model):
    """Its document holds its settings: name, points limit, house rules and notes. A book's draft is one too, and so is
    each of its editions, which has no owner.
    """

    document = models.JSONField()
    inventions = models.JSONField(default=dict)  # by key: a book's own, or an army's copies
    version = models.PositiveIntegerField(default=1)  # counts its edits, so that a page can tell that it is behind
    game = models.CharField(max_length=40)  # a key of the registry
    starter = models.CharField(max_length=26, unique=True, null=True, blank=True)  # a starter book's permanent key
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, null=True, on_delete=models.CASCADE, related_name="armies")
    holders = models.ManyToManyField(Owner, related_name="held")  # the owner, and whoever opened the edit link
    share_token = models.CharField(max_length=26, unique=True, null=True, blank=True, default=new_token)
    edit_token = models.CharField(max_length=26, unique=True, default=new_token)
    recovery_token = models.CharField(max_length=26, unique=True, null=True, blank=True)  # made when first asked for
    edit_link_recovers = models.BooleanField(default=False)  # one of format 1 does, until it is reset
    updated = models.DateTimeField(default=timezone.now)
    binned = models.DateTimeField(null=True)
    first_list = models.CharField(max_length=12, blank=True)  # the slug of the book that it was begun from
    last_step = models.PositiveIntegerField(default=0)
    receipt = models.JSONField(default=dict)  # its prices when last seen: see armies/last_seen.py
    summary = models.JSONField(default=dict)  # see armies/summaries.py

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("builder:army", args=[self.slug])

    @property
    def is_book(self) -> bool:
        return self.game.endswith("/list")

    @property
    def book_key(self) -> str:
        """How armies and files name this book. A starter book's is the same on every site."""
        return self.starter or self.slug

    @property
    def is_recoverable(self) -> bool:
        """Only a guest's army is. An account's way back is its password."""
        return self.owner is not None and self.owner.user_id is None


class StarterList(Army):
    """The draft of a book that the site offers to everyone. It has no owner, and its key is its share token."""

    class Meta:
        proxy = True
        verbose_name = "starter book"

    def __str__(self) -> str:
        return str(self.document.get("name") or gettext("Unnamed book"))


class PresentUnits(models.Manager["Unit"]):
    def get_queryset(self) -> models.QuerySet["Unit"]:
        return super().get_queryset().filter(removed=False)


class Unit(models.Model):
    """Its document holds its design. A removed unit keeps its row for as long as undo could bring it back."""

    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="units")
    document = models.JSONField()
    row_ids = models.JSONField(default=dict)  # apart from the document, and so from files: see builder/row_ids.py
    remembered = models.JSONField(default=dict)  # see Game.worth_remembering
    position = models.PositiveIntegerField()
    removed = models.BooleanField(default=False)

    objects = PresentUnits()
    with_removed = models.Manager["Unit"]()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return f"Unit {self.pk}"


class EntryUse(models.Model):
    """Which unit, or whose inventions, name which catalogue entry, so that nothing has to scan the documents."""

    unit = models.ForeignKey(Unit, null=True, on_delete=models.CASCADE, related_name="uses")
    army = models.ForeignKey(Army, null=True, on_delete=models.CASCADE, related_name="uses_of_inventions")
    group = models.CharField(max_length=20)
    key = models.CharField(max_length=80)

    class Meta:
        indexes = [models.Index(fields=["group", "key"])]

    def __str__(self) -> str:
        return f"{self.group}/{self.key}"


class Step(models.Model):
    """One step of an army's history. A change holds a document before and after, or two units that swapped."""

    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="steps", db_index=False)
    # A step of format 1 has no author, and counts as the owner's.
    author = models.ForeignKey(Owner, null=True, on_delete=models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    label = models.TextField()
    changes = models.JSONField()
    run = models.CharField(max_length=120, blank=True)  # the run of typing that can still add to this step
    undone = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "number"], name="one_step_a_number")]

    def __str__(self) -> str:
        return self.label


class AppliedCommand(models.Model):
    """The id of a command that has been carried out, so that a repeat of it gets the same answer and does nothing."""

    army = models.ForeignKey(Army, on_delete=models.CASCADE, related_name="applied_commands", db_index=False)
    command_id = models.CharField(max_length=32)
    applied = models.DateTimeField(default=timezone.now)
    new_unit = models.BigIntegerField(null=True)  # the id of the unit that it made
    refusal = models.TextField(blank=True)  # of an undo, which then passes over its step

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "command_id"], name="a_command_applies_once")]

    def __str__(self) -> str:
        return self.command_id
