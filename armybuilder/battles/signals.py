"""How an event hears of its battles, which know nothing of it but its id."""

from django.dispatch import Signal

# For a battle of an event that has ended, has been reopened, or whose score has changed since its end.
# It is sent inside the tap's transaction, with the `battle` and the `side` that tapped.
result_changed = Signal()
