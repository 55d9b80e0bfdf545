"""The figures that a player owns. Nobody else ever sees them."""

from django.db import models
from django.utils import timezone

from armybuilder.models.owners import Owner


class OwnedFigures(models.Model):
    """Those of one troop type. It names that by permanent keys, and so outlives an edition, and the book itself."""

    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="figures", db_index=False)
    book_key = models.CharField(max_length=64)
    troop_key = models.CharField(max_length=64)
    # The names as they last were, for when the book or the troop type has gone.
    book_name = models.CharField(max_length=120)
    troop_name = models.CharField(max_length=120)

    owned = models.PositiveIntegerField()
    painted = models.PositiveIntegerField()
    per_stand = models.PositiveIntegerField()
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "book_key", "troop_key"], name="one_count_a_troop_type")
        ]

    def __str__(self) -> str:
        return f"{self.book_key}/{self.troop_key}"
