"""Units into books and out of them, armies begun from books, and proposals and updates applied."""

import secrets
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils.text import slugify

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import LoadedArmy, design_of
from armybuilder.armies.services import copy_army, create_army, create_army_once
from armybuilder.books.proposal_keys import command_id_for_key, plan_in
from armybuilder.books.troop_types import enlisted
from armybuilder.builder.services.commands import Done, Outcome, apply_once
from armybuilder.builder.services.units import add_unit, carry_out
from armybuilder.core.errors import Refused
from armybuilder.editions.publishing import follow, publish
from armybuilder.editions.shelf import Book, as_the_army_has_it
from armybuilder.editions.updates import inventions_in, updates_for
from armybuilder.games.registry import BOOKS
from armybuilder.models import Army, Edition, Owner
from rules.engine.books import inventions_of, keys_within, rekeyed, used_by
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, in_english
from rules.engine.packs import settings_in_force
from rules.engine.roster import Roster

MOST_OF_NAME_IN_KEY = 19  # with the random part, that fills `Army.starter`


def add_from_book(editor: ArmyEditor, book: Book | None, troop_type: str) -> Done:
    book = book and as_the_army_has_it(book, editor.price().design)
    unit = enlisted(book, editor.revision).get(troop_type) if book else None
    if not book or not unit:
        raise Refused(Message("That troop type is no longer in its book. Nothing was added."))
    editor.take_in(used_by([unit], inventions_in(book, editor.revision)))
    return add_unit(editor, unit)


@transaction.atomic
def save_to_book(
    army: LoadedArmy, unit: UnitDesign, book: Army | None, new_name: str, author: Owner, command_id: str
) -> Outcome:
    """A copy of the unit becomes a troop type. With no `book`, it goes in a new one."""
    game = BOOKS[army.game.key]
    if book is None:
        shared = game.shared_settings({**army.army.document, **settings_in_force(army.design)})
        settings = game.army_model.model_validate({**shared, "name": new_name})
        book = create_army_once(author, settings, command_id)
    troop_type = game.as_troop_type(unit)

    def save(editor: ArmyEditor) -> Done:
        new_keys = editor.borrow(used_by([troop_type], inventions_of(army.design)))
        return add_unit(editor, rekeyed(troop_type, new_keys))

    return apply_once(book, author, command_id, save)


class BegunArmy(NamedTuple):
    army: Army
    copy_of_book: Army | None


@transaction.atomic
def begin_army_from(rows: Army, owner: Owner, command_id: str) -> BegunArmy:
    """An empty army, whose player now follows the book. One that was never published is copied, to stay at hand."""
    edition: Edition | None = getattr(rows, "edition", None)
    slug = edition.book.slug if edition else rows.slug
    copy = None
    if not owner.held.filter(slug=slug).exists():
        if edition:
            follow(edition.book, owner)
        else:
            copy = copy_army(rows, owner, command_id)

    game = BOOKS[rows.game]
    design = game.army_game.army_model.model_validate(game.shared_settings(rows.document))
    return BegunArmy(create_army_once(owner, design, command_id, first_list=copy.slug if copy else slug), copy)


def apply_proposal(army: LoadedArmy, author: Owner, key: str) -> Roster:
    """The key holds the very plan that the player saw. Gives the army as it then is."""
    plan = plan_in(key, army)
    outcome = apply_once(army.army, author, command_id_for_key(key), partial(carry_out, plan=plan, seen=army.army))
    return outcome.loaded.roster


def apply_update(army: Army, author: Owner, key: str) -> None:
    """The key is of one that the player saw, and serves as the command's id."""

    def move(editor: ArmyEditor) -> Done:
        for update in updates_for(editor.price(), author):
            if update.key == key:
                update.carry_out(editor)
                return Done()
        raise Refused(Message("The army or the book has changed in the meantime, so nothing was done. Look again."))

    apply_once(army, author, key, move)


@transaction.atomic
def make_starter_book(book: Army) -> Army:
    """Of a copy."""
    design = design_of(book, book.units.all())
    name = slugify(in_english(design.title))[:MOST_OF_NAME_IN_KEY] or "book"
    key = f"{name}-{secrets.token_hex(3)}"
    starter = create_army(None, rekeyed(design, keys_within(key, inventions_of(design))), starter=key, share_token=key)
    publish(starter)
    return starter
