"""Dismissing the notice that the rules have changed."""

from django.db import transaction

from armybuilder.armies import last_seen_prices
from armybuilder.armies.editor import locked
from armybuilder.armies.loading import load
from armybuilder.models import Army


@transaction.atomic
def accept_rules(army: Army) -> None:
    """Today's prices become the last seen."""
    army = locked(army)
    army.receipt = last_seen_prices.noted(load(army))
    army.save(update_fields=["receipt"])
