"""Units into lists and out of them, armies begun from lists, and proposals applied."""

import secrets
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils.text import slugify

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import design_of, load_as
from armybuilder.armies.services import copy_army, create_army, create_army_once
from armybuilder.books.proposals import Proposal
from armybuilder.books.shelf import Shelf
from armybuilder.books.troop_types import enlisted
from armybuilder.builder.services.commands import Done, Outcome, apply_once
from armybuilder.builder.services.units import add_unit, carry_out
from armybuilder.core.errors import Refused
from armybuilder.games.legions.game import LEGIONS_LIST
from armybuilder.models import Army, Owner
from rules.engine.legions.army_list import as_troop_type
from rules.engine.legions.design import ArmyDesign, Design, ListDesign, ListSettings
from rules.engine.messages import Message, in_english

MOST_OF_NAME_IN_KEY = 19  # with the random part, that fills `Army.starter`


def add_from_list(editor: ArmyEditor, shelf: Shelf, list_slug: str, troop_type_id: int | None) -> Done:
    army_list = shelf.find(list_slug)
    on_offer = enlisted(load_as(LEGIONS_LIST, army_list)) if army_list else {}
    if troop_type_id not in on_offer:
        raise Refused(Message("That troop type is no longer in its list. Nothing was added."))
    return add_unit(editor, on_offer[troop_type_id])


def save_to_list(unit: Design, army_list: Army, author: Owner, command_id: str) -> Outcome:
    """A copy of the unit becomes a troop type."""
    return apply_once(army_list, author, command_id, partial(add_unit, design=as_troop_type(unit)))


@transaction.atomic
def save_to_new_list(unit: Design, settings: ListDesign, owner: Owner, command_id: str) -> Outcome:
    return save_to_list(unit, create_army_once(owner, settings, command_id), owner, command_id)


class BegunArmy(NamedTuple):
    army: Army
    copy_of_list: Army | None


@transaction.atomic
def begin_army_from(army_list: Army, owner: Owner, shelf: Shelf, command_id: str) -> BegunArmy:
    """An empty army. Somebody else's list is copied first, so that it stays at hand whatever they do with it."""
    copy = None if shelf.find(army_list.slug) else copy_army(army_list, owner, command_id)
    settings = ListSettings.model_validate(army_list.document)
    army = create_army_once(
        owner, ArmyDesign(lift_caps=settings.lift_caps), command_id, first_list=(copy or army_list).slug
    )
    return BegunArmy(army, copy)


def apply_proposal(army: Army, author: Owner, proposals: list[Proposal], key: str) -> Proposal:
    """`proposals` are today's. The key is of one that the player saw, and serves as the command's id."""
    for proposal in proposals:
        if proposal.key == key:
            apply_once(army, author, key, partial(carry_out, plan=proposal.plan, seen=army))
            return proposal
    raise Refused(
        Message("The army or the list has changed in the meantime, so nothing was applied. These are up to date.")
    )


def publish_list(army_list: Army) -> Army:
    """A copy becomes a starter list."""
    design = design_of(army_list, army_list.units.all())
    name = slugify(in_english(design.title))[:MOST_OF_NAME_IN_KEY] or "list"
    key = f"{name}-{secrets.token_hex(3)}"
    return create_army(None, design, starter=key, share_token=key)
