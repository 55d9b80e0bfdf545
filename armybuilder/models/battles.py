from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.models.events import Event
from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token
from rules.engine.messages import Message, Text, in_english
from rules.engine.shipped_notes import name_as_read


class Battle(models.Model):
    """Frozen copies of the armies. It outlives them.

    In an event's battle the two players are equals: the event gives out both seats, and either can be empty.
    """

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, null=True, on_delete=models.CASCADE, related_name="battles")
    opponent = models.ForeignKey(Owner, null=True, on_delete=models.SET_NULL, related_name="battles_joined")
    event = models.ForeignKey(Event, null=True, on_delete=models.SET_NULL, related_name="battles")
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    join_token = models.CharField(max_length=26, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    title = models.TextField()  # see `heading`, which is what to show
    armies = models.JSONField()  # two snapshots; for an opponent with no link, its name and points
    receipts = models.JSONField(default=list)  # the ids of the last taps that format 1 applied

    # What the taps come to, so that a list of battles need not play them through.
    tap_count = models.PositiveIntegerField(default=0)
    tap_bytes = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=1)
    scores = models.JSONField(default=list)  # empty until a battle of format 1 is first listed
    is_finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return in_english(self.heading)

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.slug])

    def has_a_seat_for(self, player: Owner | None) -> bool:
        return player is not None and player.pk in (self.owner_id, self.opponent_id)

    @staticmethod
    def stored_title(own_name: Text, enemy_name: Text) -> str:
        """The two names, a line each, so that a list of battles need not read their armies."""
        return f"{in_english(own_name)}\n{in_english(enemy_name)}"

    @property
    def heading(self) -> Text:
        return self.heading_for(0)

    def heading_for(self, side: int) -> Text:
        """In the reader's language, with this side first. Older battles stored one finished line, which stays."""
        names = self.title.split("\n", maxsplit=1)
        if len(names) == 1:
            return self.title
        own, enemy = name_as_read(names[side]), name_as_read(names[1 - side])
        return Message("%(own)s against %(enemy)s", own=own, enemy=enemy)


class StoredTap(models.Model):
    """A line of a battle's log, which is only ever added to. An Undo is a tap too."""

    battle = models.ForeignKey(Battle, on_delete=models.CASCADE, related_name="taps")
    place = models.PositiveIntegerField()
    document = models.JSONField()

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["battle", "place"], name="one_tap_in_each_place")]

    def __str__(self) -> str:
        return str(self.document["id"])
