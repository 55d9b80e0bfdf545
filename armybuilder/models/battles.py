from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token


class Battle(models.Model):
    """Frozen copies of the armies, and the taps since. It outlives its armies."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="battles")
    share_token = models.CharField(max_length=26, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    title = models.TextField()
    armies = models.JSONField()  # two snapshots; for an opponent with no link, its name and points
    taps = models.JSONField(default=list)
    receipts = models.JSONField(default=list)  # the applied ids of the latest taps, so that none counts twice

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("battles:battle", args=[self.slug])
