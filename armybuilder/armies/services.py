"""Making, copying, binning and deleting whole armies. Each function is one transaction."""

from hashlib import sha256

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.armies.editor import editing
from armybuilder.armies.loading import load
from armybuilder.armies.missing_entries import MISSING_ENTRY
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Owner, PublishedBook
from rules.engine.books import inventions_of, keys_within, rekeyed
from rules.engine.documents import MAX_NAME, ArmyDocument
from rules.engine.messages import Message, plural
from rules.engine.roster import Roster

MAX_ARMIES = 500  # for one owner, books and the bin included
SLUG_LENGTH = 12


@transaction.atomic
def create_army(owner: Owner | None, design: ArmyDocument, **fields: str) -> Army:
    """Stores any game's army, or a book. A starter book has no owner. `fields` are more of the Army's."""
    if owner and owner.armies.count() >= MAX_ARMIES:
        raise Refused(
            plural(
                "You can keep %(count)s army or book. Delete one for good, from the bin, to make room.",
                "You can keep %(count)s armies and books. Delete one for good, from the bin, to make room.",
                MAX_ARMIES,
            )
        )
    settings = design.model_dump(mode="json", exclude={"units", "inventions"})
    army = Army.objects.create(owner=owner, game=design.game, document=settings, **fields)
    if army.is_book and owner:
        design = rekeyed(design, keys_within(army.book_key, inventions_of(design)))
    if owner:
        army.holders.add(owner)
    with editing(army) as editor:
        editor.set_inventions(inventions_of(design))
        editor.add_units(unit.model_dump(mode="json") for unit in design.units)
    return editor.army


@transaction.atomic
def create_army_once(owner: Owner, design: ArmyDocument, command_id: str, **fields: str) -> Army:
    """A repeat of the command gives the army that it made the first time, since the slug comes from its id."""
    Owner.objects.select_for_update().get(pk=owner.pk)  # two taps take turns
    slug = sha256(f"{owner.pk} {design.game} {command_id}".encode()).hexdigest()[:SLUG_LENGTH]
    return owner.armies.filter(slug=slug).first() or create_army(owner, design, slug=slug, **fields)


def check_is_whole(roster: Roster) -> None:
    """A copy of an army would silently lose any entry that the site no longer has."""
    for card in roster.cards:
        if any(problem.code == MISSING_ENTRY for problem in card.problems):
            raise Refused(
                Message("%(unit)s has an entry which this site no longer has. Check that unit first.", unit=card.name)
            )


def copy_army(army: Army, owner: Owner, command_id: str) -> Army:
    loaded = load(army)
    check_is_whole(loaded.roster)
    design = loaded.design
    sees_the_original_too = army.owner_id is None or army.holders.contains(owner)
    if sees_the_original_too:
        design = design.changed(name=name_of_a_copy(str(design.title)))
    return create_army_once(owner, design, command_id)


def name_of_a_copy(name: str) -> str:
    wording = _("%(name)s (copy)")
    room = MAX_NAME - len(wording % {"name": ""})
    return wording % {"name": name[:room]}


def put_in_bin(army: Army) -> None:
    Army.objects.filter(pk=army.pk).update(binned=timezone.now())


def restore(army: Army) -> None:
    Army.objects.filter(pk=army.pk).update(binned=None)


@transaction.atomic
def delete_for_good(army: Army) -> None:
    army.delete()
    PublishedBook.objects.delete_abandoned()
