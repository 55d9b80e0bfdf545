"""Writing, changing and deleting packs, and putting an army under one."""

import logging
from contextlib import suppress
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from armybuilder.armies.editor import editing
from armybuilder.armies.following_packs import with_pack
from armybuilder.armies.services import SLUG_LENGTH, create_army_once
from armybuilder.core.errors import Gone, Refused
from armybuilder.games.game import AnyGame
from armybuilder.models import Army, Owner, Pack
from rules.engine.messages import Message, plural
from rules.engine.packs import RulePack, pack_of, under_pack

MAX_PACKS = 100  # for one owner

logger = logging.getLogger(__name__)


class ChangedElsewhere(Refused):
    """The pack is no longer as it was when its form was opened."""

    def __init__(self, stored: Pack) -> None:
        super().__init__(
            Message("This pack was changed elsewhere while you were editing it. To keep yours instead, save again.")
        )
        self.stored = stored


@transaction.atomic
def create_pack_once(owner: Owner, rules: RulePack, command_id: str) -> Pack:
    """A repeat of the command gives the pack that it made the first time, since the slug comes from its id."""
    Owner.objects.select_for_update().get(pk=owner.pk)  # two taps take turns
    slug = sha256(f"{owner.pk} {command_id}".encode()).hexdigest()[:SLUG_LENGTH]
    earlier = owner.packs.filter(slug=slug).first()
    if earlier:
        return earlier
    if owner.packs.count() >= MAX_PACKS:
        raise Refused(
            plural(
                "You can keep %(count)s rule pack. Delete one to make room.",
                "You can keep %(count)s rule packs. Delete one to make room.",
                MAX_PACKS,
            )
        )
    return Pack.objects.create(owner=owner, slug=slug, document=Pack.document_of(rules))


def change_pack(pack: Pack, rules: RulePack, seen_version: int) -> Pack:
    """`seen_version` is the one that its author started from."""
    with transaction.atomic():
        stored = Pack.objects.select_for_update().filter(pk=pack.pk).first()
        if stored is None:
            raise Gone
        document = Pack.document_of(rules)
        if stored.document == document:  # as after a second tap
            return stored
        if stored.version != seen_version:
            raise ChangedElsewhere(stored)
        stored.document = document
        stored.version += 1
        stored.updated = timezone.now()
        stored.save(update_fields=["document", "version", "updated"])
    _bring_armies_up_to_date(stored)
    return stored


def _bring_armies_up_to_date(pack: Pack) -> None:
    """Each is a transaction of its own, so that a club's worth of armies holds up nobody's click.

    One that is missed catches up at its next edit.
    """
    for army in pack.armies.only("pk"):
        try:
            with suppress(Gone), editing(army):
                pass  # editing begins by catching up with the pack
        except Exception:
            logger.exception("Army %s cannot be given its changed pack.", army.pk)


def start_army(owner: Owner, game: AnyGame, pack: Pack, command_id: str) -> Army:
    return create_army_once(owner, under_pack(game.army_model(), pack.rules), command_id)


def put_under_pack(army: Army, author: Owner, rules: RulePack | None) -> None:
    """One step to undo. None leaves the army with no pack."""
    with editing(army, author) as editor:
        former = pack_of(editor.game.settings_model.model_validate(editor.army.document))
        if former == rules:  # as after a second tap
            return
        change = editor.set_document(editor.army, with_pack(editor.army.document, rules))
        if rules:
            editor.record_step(Message("choosing the rule pack %(pack)s", pack=rules.title), [change])
        else:
            editor.record_step(Message("dropping the rule pack"), [change])
