from django.db import models
from django.utils import timezone

from armybuilder.models.armies import Army
from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_token


class FrozenRoster(models.Model):
    """A roster as it stood at one moment. It outlives its army."""

    token = models.CharField(max_length=26, unique=True, default=new_token)
    army = models.ForeignKey(Army, null=True, on_delete=models.SET_NULL, related_name="frozen")
    owner = models.ForeignKey(Owner, null=True, on_delete=models.SET_NULL, related_name="frozen")  # who froze it
    army_owner = models.ForeignKey(Owner, null=True, on_delete=models.SET_NULL, related_name="frozen_of_own_armies")
    created = models.DateTimeField(default=timezone.now)
    snapshot = models.JSONField()  # sharing/snapshots.py says what it holds
    summary = models.JSONField(default=dict)  # see sharing/frozen.py

    def __str__(self) -> str:
        return f"Frozen roster {self.pk}"
