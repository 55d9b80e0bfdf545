"""A club's day: who plays, each round's matches, and what the organiser has changed. events/services/ writes them."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.models.armies import Army
from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token

SEEDS = 1_000_000_000


def new_seed() -> str:
    return str(secrets.randbelow(SEEDS))


class Event(models.Model):
    """It outlives its organisers' accounts, since its players have their standings in it."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    organisers = models.ManyToManyField(Owner, related_name="organised")  # its maker, and whoever opened their link
    organiser_token = models.CharField(max_length=26, unique=True, default=new_token)
    join_token = models.CharField(max_length=26, unique=True, default=new_token)
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    revision = models.CharField(max_length=12, default=new_slug)  # new at each change to it or to any of its rows

    name = models.TextField()
    notes = models.TextField(blank=True)
    game = models.CharField(max_length=40)  # a key of the registry
    date = models.DateField()
    time_zone = models.CharField(max_length=120)
    deadline = models.DateTimeField(null=True)  # for armies
    rule_pack = models.JSONField(null=True)  # a copy, which changes only when an organiser says so
    points_limit = models.PositiveIntegerField(null=True)  # in place of the pack's
    planned_rounds = models.PositiveSmallIntegerField()
    round_minutes = models.PositiveSmallIntegerField(null=True)
    points = models.JSONField(default=dict)  # for each result, as the event file has them
    seed = models.TextField(default=new_seed)  # a whole number, which in a file can be of any size
    armies_revealed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:desk", args=[self.slug])


class Entrant(models.Model):
    """A player in one event. One who has no phone has no holders."""

    class Review(models.TextChoices):
        NONE = ""
        ACCEPTED = "accepted"
        SENT_BACK = "sent-back"

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entrants", db_index=False)
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    key = models.CharField(max_length=120, default=new_slug)  # their id in the event file
    token = models.CharField(max_length=26, unique=True, default=new_token)  # of their private link
    holders = models.ManyToManyField(Owner, related_name="entered")  # whoever joined, or opened that link
    name = models.TextField()
    joined_by_link = models.BooleanField(default=False)  # or else an organiser added them
    dropped = models.BooleanField(default=False)

    army = models.ForeignKey(Army, null=True, on_delete=models.SET_NULL, related_name="+")  # that they are working on
    snapshot = models.JSONField(null=True)  # of the army that was handed in, under the event's rules
    summary = models.JSONField(null=True)  # of the snapshot: see events/handed_in.py
    handed_in = models.DateTimeField(null=True)
    may_be_late = models.BooleanField(default=False)  # good for one army
    review = models.CharField(max_length=10, choices=Review, blank=True)
    note = models.TextField(blank=True)  # the organiser's, on the army

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_entrant_a_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events:own-page", args=[self.slug])


class Round(models.Model):
    """Until it is published it is a draft, which only organisers see. Drawing it again gives it a new slug."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    number = models.PositiveSmallIntegerField()
    is_published = models.BooleanField(default=False)
    was_drawn_again = models.BooleanField(default=False)  # by itself, so any swaps are gone
    ends = models.DateTimeField(null=True)  # when its clock runs out

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Match(models.Model):
    """One game of a round, or with no `second` a bye. Each pair of scores has the first player's first."""

    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="matches")
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    table = models.PositiveSmallIntegerField(null=True)
    first = models.ForeignKey(Entrant, on_delete=models.RESTRICT, related_name="+")
    second = models.ForeignKey(Entrant, null=True, on_delete=models.RESTRICT, related_name="+")

    scores = models.JSONField(null=True)  # once they are settled
    first_report = models.JSONField(null=True)  # what that player says that they were
    second_report = models.JSONField(null=True)
    # Known before the battle is, so that both phones can begin the same one with no signal.
    battle_slug = models.CharField(max_length=12, unique=True, default=new_slug)
    battle_scores = models.JSONField(null=True)  # with which that battle ended

    def __str__(self) -> str:
        return self.slug

    @property
    def entrant_ids(self) -> list[int]:
        return [self.first_id] if self.second_id is None else [self.first_id, self.second_id]


class ScoreChange(models.Model):
    """A line of an event's record. It names players by their keys, so a name that is deleted is gone from it too."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="changes")
    time = models.DateTimeField(default=timezone.now)
    document = models.JSONField()  # a Change of the event file, less its time

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.document["kind"])
