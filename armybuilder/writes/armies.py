"""Whole armies: making, binning and restoring them, their links, and who holds them."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from armybuilder.loading import army_design, load
from armybuilder.models import Army, FrozenRoster, Owner, new_token
from armybuilder.receipts import receipt_for
from armybuilder.snapshots import to_snapshot
from armybuilder.writes.draft import Refused, writing
from rules.documents import MAX_NAME

MAX_ARMIES = 500  # for one owner, lists and the bin included
MAX_FROZEN = 200  # for one army


@transaction.atomic
def create_army(owner: Owner | None, design: Any, **fields: Any) -> Army:
    """`design` is any game's army, or a list."""
    if owner and owner.armies.count() >= MAX_ARMIES:
        raise Refused(f"You can keep {MAX_ARMIES} armies and lists. Delete one for good, from the bin, to make room.")
    document = design.model_dump(mode="json", exclude={"units"})
    army = Army.objects.create(owner=owner, game=design.game, document=document, **fields)
    if owner:
        army.holders.add(owner)
    with writing(army) as draft:
        draft.add(unit.model_dump(mode="json") for unit in design.units)
    return draft.army


@transaction.atomic
def copy_army(army: Army, owner: Owner) -> Army:
    design = army_design(army, army.units.all())
    if army.starter or army.holders.contains(owner):
        design = design.changed(name=f"{design.title[: MAX_NAME - 7]} (copy)")
    return create_army(owner, design)


def publish_list(army_list: Army) -> Army:
    """A copy becomes a starter list."""
    design = army_design(army_list, army_list.units.all())
    key = f"{slugify(design.title)[:19] or 'list'}-{secrets.token_hex(3)}"
    return create_army(None, design, starter=key, share_token=key)


def _set(army: Army, **fields: object) -> None:
    Army.objects.filter(pk=army.pk).update(**fields)


def put_in_bin(army: Army) -> None:
    _set(army, binned=timezone.now())


def restore(army: Army) -> None:
    _set(army, binned=None)


def delete_for_good(army: Army, holder: Owner) -> bool:
    """Someone who came by the edit link only lets go of it, and gets False."""
    if is_owner := army.owner == holder:
        army.delete()
    else:
        army.holders.remove(holder)
    return is_owner


@transaction.atomic
def accept_rules(army: Army) -> None:
    army = Army.objects.select_for_update().get(pk=army.pk)
    _set(army, receipt=receipt_for(load(army)))


def set_share_link(army: Army, on: bool) -> None:
    """Turning it on always makes a new link, so one that was withdrawn stays dead."""
    _set(army, share_token=new_token() if on else None)


@transaction.atomic
def reset_edit_link(army: Army, holder: Owner) -> None:
    _set(army, edit_token=new_token())
    army.holders.set({army.owner or holder, holder})


def add_holder(army: Army, holder: Owner) -> None:
    army.holders.add(holder)


@transaction.atomic
def freeze(army: Army, owner: Owner) -> FrozenRoster:
    army = Army.objects.select_for_update().get(pk=army.pk)
    if army.frozen.count() >= MAX_FROZEN:
        raise Refused(f"One army can be frozen {MAX_FROZEN} times. Duplicate it, and freeze the copy.")
    return FrozenRoster.objects.create(army=army, owner=owner, snapshot=to_snapshot(load(army).roster))
