"""Making and withdrawing links, and freezing a roster."""

from django.db import transaction

from armybuilder.armies.editor import locked
from armybuilder.armies.loading import load
from armybuilder.core.errors import Refused
from armybuilder.models import Army, FrozenRoster, Owner, new_token
from armybuilder.sharing.snapshots import to_snapshot
from rules.engine.messages import plural

MAX_FROZEN = 200  # for one army


def make_share_link(army: Army) -> None:
    """It is always a new link, so one that was withdrawn stays dead."""
    Army.objects.filter(pk=army.pk).update(share_token=new_token())


def turn_off_share_link(army: Army) -> None:
    Army.objects.filter(pk=army.pk).update(share_token=None)


def add_holder(army: Army, holder: Owner) -> None:
    """Lets them edit the army, until its edit link is reset."""
    army.holders.add(holder)


@transaction.atomic
def reset_edit_link(army: Army, asked_by: Owner) -> None:
    """Makes a new edit link, and locks out everyone but the army's owner and whoever asked."""
    Army.objects.filter(pk=army.pk).update(edit_token=new_token())
    army.holders.set([asked_by, army.owner] if army.owner else [asked_by])


@transaction.atomic
def freeze(army: Army, owner: Owner) -> FrozenRoster:
    army = locked(army)
    if army.frozen.count() >= MAX_FROZEN:
        raise Refused(
            plural(
                "One army can be frozen %(count)s time. Duplicate it, and freeze the copy.",
                "One army can be frozen %(count)s times. Duplicate it, and freeze the copy.",
                MAX_FROZEN,
            )
        )
    return FrozenRoster.objects.create(army=army, owner=owner, snapshot=to_snapshot(load(army)))
