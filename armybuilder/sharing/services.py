"""Making and withdrawing links, who holds and owns an army, and freezing a roster."""

from django.db import transaction

from armybuilder.armies.editor import locked
from armybuilder.armies.loading import load
from armybuilder.core.errors import Refused
from armybuilder.models import AppliedCommand, Army, FrozenRoster, Owner, new_token
from armybuilder.sharing.frozen import summary_to_store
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


def leave(army: Army, holder: Owner) -> None:
    army.holders.remove(holder)


@transaction.atomic
def reset_edit_link(army: Army) -> None:
    """Makes a new edit link, which only edits, and locks out everyone but the army's owner."""
    army = locked(army)
    row = Army.objects.filter(pk=army.pk)
    if army.edit_link_recovers:  # so whoever had it could have been the owner, and have seen the recovery link
        row.update(recovery_token=None)
    row.update(edit_token=new_token(), edit_link_recovers=False)
    army.holders.set([army.owner] if army.owner else [])


def make_recovery_link(army: Army) -> None:
    Army.objects.filter(pk=army.pk).update(recovery_token=new_token())


@transaction.atomic
def recover(army: Army, new_owner: Owner) -> None:
    """The former owner can still edit it, until the edit link is reset."""
    army = locked(army)
    army.frozen.update(army_owner=new_owner)
    army.holders.add(new_owner)
    Army.objects.filter(pk=army.pk).update(owner=new_owner)


@transaction.atomic
def freeze_once(army: Army, owner: Owner, command_id: str) -> None:
    _command, is_new = AppliedCommand.objects.get_or_create(army=locked(army), command_id=command_id)
    if is_new:
        freeze(army, owner)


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
    loaded = load(army)
    return FrozenRoster.objects.create(
        army=army,
        owner=owner,
        army_owner=army.owner,
        snapshot=to_snapshot(loaded),
        summary=summary_to_store(loaded.roster),
    )
