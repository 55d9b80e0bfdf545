from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token
from rules.engine.messages import Message, Text, in_english


class Battle(models.Model):
    """Frozen copies of the armies, and the taps since. It outlives its armies."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="battles")
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    title = models.TextField()  # see `heading`, which is what to show
    armies = models.JSONField()  # two snapshots; for an opponent with no link, its name and points
    taps = models.JSONField(default=list)
    receipts = models.JSONField(default=list)  # the applied ids of the latest taps, so that none counts twice

    def __str__(self) -> str:
        return in_english(self.heading)

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.slug])

    @staticmethod
    def stored_title(own_name: Text, enemy_name: Text) -> str:
        """The two names, a line each, so that a list of battles need not read their armies."""
        return f"{own_name}\n{enemy_name}"

    @property
    def heading(self) -> Text:
        """Its title in the reader's language. Older battles stored theirs as one finished line, which stays."""
        own_name, line_break, enemy_name = self.title.partition("\n")
        if not line_break:
            return self.title
        return Message("%(own)s against %(enemy)s", own=own_name, enemy=enemy_name)
