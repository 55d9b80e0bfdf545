"""Making and withdrawing links, and freezing a roster."""

from django.db import transaction

from armybuilder.armies.loading import load
from armybuilder.core.errors import Refused
from armybuilder.models import Army, FrozenRoster, Owner, new_token
from armybuilder.sharing.snapshots import to_snapshot

MAX_FROZEN = 200  # for one army


def set_share_link(army: Army, on: bool) -> None:
    """Turning it on always makes a new link, so one that was withdrawn stays dead."""
    Army.objects.filter(pk=army.pk).update(share_token=new_token() if on else None)


@transaction.atomic
def reset_edit_link(army: Army, holder: Owner) -> None:
    Army.objects.filter(pk=army.pk).update(edit_token=new_token())
    army.holders.set({army.owner or holder, holder})


def add_holder(army: Army, holder: Owner) -> None:
    army.holders.add(holder)


@transaction.atomic
def freeze(army: Army, owner: Owner) -> FrozenRoster:
    army = Army.objects.select_for_update().get(pk=army.pk)
    if army.frozen.count() >= MAX_FROZEN:
        raise Refused(f"One army can be frozen {MAX_FROZEN} times. Duplicate it, and freeze the copy.")
    return FrozenRoster.objects.create(army=army, owner=owner, snapshot=to_snapshot(load(army)))
