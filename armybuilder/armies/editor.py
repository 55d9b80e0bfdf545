"""The one way to change an army's documents: `with editing(army) as editor`.

The army's row is locked, each change can be recorded for undo, and the prices are noted at the end.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NotRequired, TypedDict

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from armybuilder.armies import entry_uses, following_packs, last_seen, summaries
from armybuilder.armies.cached_cards import cached_cards
from armybuilder.armies.loading import LoadedArmy, priced
from armybuilder.armies.missing_entries import missing_among
from armybuilder.armies.rule_changes import rules_notice
from armybuilder.armies.rules_in_force import rules_in_force
from armybuilder.core.errors import Gone, Refused, TooBig
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Owner, Step, Unit
from rules.catalogue import current_revision, hold_catalogue
from rules.engine.books import MAX_INVENTIONS, Invention, Inventions, inventions_of, keys_within, rekeyed
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Card

MAX_BYTES = 4_000_000  # of one army's units, as JSON
MAX_BYTES_OF_INVENTIONS = 2_000_000
MAX_STEPS = 200  # of undo, for each army

RowIds = Mapping[str, Sequence[str]]  # see builder/row_ids.py


class DocumentChange(TypedDict):
    """As a Step stores it. With no unit it is the army's settings. With no document the unit is not in the army."""

    unit: int | None
    before: Mapping[str, object] | None
    after: Mapping[str, object] | None
    row_ids_before: NotRequired[RowIds]
    row_ids_after: NotRequired[RowIds]


class Swap(TypedDict):
    """As a Step stores it: the ids of two units that changed places, in their new order."""

    swap: list[int]


class InventionChange(TypedDict):
    """As a Step stores it. With no document the invention is not there."""

    invention: str
    before: Mapping[str, object] | None
    after: Mapping[str, object] | None


Change = DocumentChange | Swap | InventionChange


class ArmyEditor:
    loaded: LoadedArmy  # the army as written, once editing has ended

    def __init__(self, army: Army, author: Owner | None) -> None:
        self.army = army
        self.author = author  # whose steps these are to undo
        self.game = GAMES[army.game]
        self.units = list(army.units.all())
        self.revision = current_revision()
        self.rules = rules_in_force(self.game, self.revision, army.inventions)
        self._replaced: list[InventionChange] = []
        self.added_step: Step | None = None  # after which there is nothing to redo
        self.rule_changes = last_seen.notices_of(army)  # those that its players have yet to dismiss

    @property
    def catalogue(self) -> object:
        """The site's, with the army's inventions."""
        return self.rules.catalogue

    def read_inventions(self) -> None:
        """Again, after changes that were rolled back."""
        self.army.refresh_from_db(fields=["inventions"])
        self.rules = rules_in_force(self.game, self.revision, self.army.inventions)

    def read_units(self) -> None:
        """Again, after changes that were made behind `units` or were rolled back."""
        self.units = list(Unit.objects.filter(army=self.army))

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.pk == unit_id:
                return unit
        raise Gone

    def card(self, unit: Unit) -> Card:
        (priced_unit,) = cached_cards(self.game, [unit.document], self.army.document, self.rules)
        return priced_unit.card

    def price(self) -> LoadedArmy:
        """The army as it stands now."""
        units = sorted(self.units, key=lambda unit: (unit.position, unit.pk))
        return priced(self.game, self.army, units, self.revision)

    def add_units(self, documents: Iterable[Mapping[str, object]], position: int | None = None) -> list[DocumentChange]:
        """Adds them at the end, or from a `position` that the caller has made free."""
        documents = list(documents)
        self.check_room_for(len(documents))
        self._check_size(documents)
        self._check_entries_exist(documents)
        if position is None:
            position = self._last_position() + 1
        places = range(position, position + len(documents))
        Unit.objects.bulk_create(
            Unit(army=self.army, position=place, document=document)
            for place, document in zip(places, documents, strict=True)
        )
        # They are read back, since SQLite before 3.35 does not say which ids it gave.
        units = list(self.army.units.filter(position__gte=places.start, position__lt=places.stop))
        entry_uses.add_uses(self.army, units)
        self.units += units
        return [DocumentChange(unit=unit.pk, before=None, after=unit.document) for unit in units]

    def set_document(
        self, target: Army | Unit, document: Mapping[str, object] | None, row_ids: RowIds | None = None
    ) -> DocumentChange:
        """Sets the army's settings or a unit's design. None removes a unit, and a document brings it back."""
        before = document_of(target)
        self._check_size([document], instead_of=before)
        if document is not None:
            target.document = document
        if isinstance(target, Army):  # its row is saved when editing ends
            return DocumentChange(unit=None, before=before, after=document)

        ids_before = target.row_ids
        if row_ids is not None:
            target.row_ids = row_ids
        if before:
            target.remembered |= self.game.worth_remembering(self.game.unit_model.model_validate(before))
        target.removed = document is None
        target.save(update_fields=["document", "row_ids", "remembered", "removed"])
        self.units = [unit for unit in self.units if unit != target]
        if not target.removed:
            self.units.append(target)
        entry_uses.update_uses(target, entry_uses.uses_of(self.army, before), entry_uses.uses_of(self.army, document))
        return DocumentChange(
            unit=target.pk, before=before, after=document, row_ids_before=ids_before, row_ids_after=target.row_ids
        )

    def set_inventions(self, inventions: Mapping[str, Invention | None]) -> list[InventionChange]:
        """Adds or replaces these, and takes out those that are None."""
        stored = dict(self.army.inventions)
        changes = []
        for key, invention in inventions.items():
            before = stored.pop(key, None)
            after = invention.stored() if invention else None
            if after:
                if self.army.is_book:
                    after.pop("from_list", None)
                stored[key] = after
            if after != before:
                changes.append(InventionChange(invention=key, before=before, after=after))
        if not changes:
            return []

        if _size_of(stored) > MAX_BYTES_OF_INVENTIONS:
            raise TooBig(Message("There is room for at most 2 MB of inventions. Shorten some of their rules."))
        self.army.inventions = stored
        self.army.save(update_fields=["inventions"])
        self.rules = rules_in_force(self.game, self.revision, stored)
        entry_uses.note_uses_of_inventions(self.army, self.rules.inventions)
        return changes

    def take_in(self, inventions: Inventions) -> None:
        """Stores a copy of each, unless the army already uses one. A new copy is no change to undo, since unused it
        does nothing. One that takes the place of an older is a part of the next step.
        """
        held = self.rules.inventions
        if all(held.get(key) == invention for key, invention in inventions.items()):
            return
        in_use = inventions_of(self.price().design)
        changes: dict[str, Invention | None] = {}
        if len(held) + len(inventions) > MAX_INVENTIONS:  # undo can then no longer bring these back
            changes |= dict.fromkeys(held.keys() - in_use.keys())
        changes |= {key: invention for key, invention in inventions.items() if key not in in_use}
        self._replaced += [change for change in self.set_inventions(changes) if change["before"] and change["after"]]

    def borrow(self, inventions: Inventions) -> dict[str, str]:
        """For a book. It gets a copy of each that is not its own, and returns the keys that those have in it."""
        new_keys = keys_within(self.army.book_key, inventions.keys() - self.rules.inventions.keys())
        self.take_in({new_key: rekeyed(inventions[key], new_keys) for key, new_key in new_keys.items()})
        return new_keys

    def swap(self, first: Unit, second: Unit) -> Swap:
        first.position, second.position = second.position, first.position
        Unit.with_removed.bulk_update([first, second], ["position"])
        in_order = sorted([first, second], key=lambda unit: unit.position)
        return Swap(swap=[unit.pk for unit in in_order])

    def record_step(self, label: Text, changes: Sequence[Change], run: str = "") -> None:
        """Adds a step to the history, and drops those that its author had undone or that are now too old."""
        changes, self._replaced = [*self._replaced, *changes], []
        self.army.last_step += 1
        undone = Q(undone__isnull=False) & made_by(self.author, self.army)
        too_old = Q(number__lte=self.army.last_step - MAX_STEPS)
        Step.objects.filter(undone | too_old, army_id=self.army.pk).delete()
        self.added_step = Step.objects.create(
            army=self.army, author=self.author, number=self.army.last_step, label=str(label), changes=changes, run=run
        )

    def record_typing(self, label: Text, change: DocumentChange, run: str) -> None:
        """Records a change to a typed field. The changes of one `run` of typing join into one step."""
        step = self.army.steps.filter(number=self.army.last_step, author=self.author, run=run, undone=None).first()
        if step is None or step.changes[0].get("unit") != change["unit"]:
            self.record_step(label, [change], run)
        elif step.changes[0]["before"] == change["after"]:  # typed, and then taken out again
            step.delete()
        else:
            step.label = str(label)
            step.changes[0]["after"] = change["after"]
            step.save()

    def check_room_for(self, more_units: int) -> None:
        if len(self.units) + more_units > self.game.most_units:
            raise Refused(
                plural(
                    "There is room for at most %(count)s unit. Remove one first.",
                    "There is room for at most %(count)s units. Remove one first.",
                    self.game.most_units,
                )
            )

    def _check_entries_exist(self, documents: Iterable[Mapping[str, object]]) -> None:
        """They were read before the lock, and an admin may have deleted one since."""
        for document in documents:
            if missing_among(self.game.unit_model.model_validate(document).entries(), self.catalogue):
                raise Refused(Message("That needs an entry which this site no longer has. Nothing was added."))

    def _check_size(
        self, documents: Sequence[Mapping[str, object] | None], instead_of: Mapping[str, object] | None = None
    ) -> None:
        sizes = [_size_of(document) for document in documents]
        freed = _size_of(instead_of)
        # As many small documents as an army can hold are within the limit, so only a large one needs the sum.
        small = MAX_BYTES // self.game.most_units
        if max(sizes, default=0) <= max(freed, small):
            return
        held = sum(_size_of(unit.document) for unit in self.units)
        if held + sum(sizes) - freed > MAX_BYTES:
            raise TooBig(Message("There is room for at most 4 MB of text. Shorten some notes, or remove a unit."))

    def _last_position(self) -> int:
        """Removed units count, since undo can bring them back."""
        found = Unit.with_removed.filter(army=self.army).aggregate(last=Max("position", default=0))
        return int(found["last"])


def document_of(target: Army | Unit) -> Mapping[str, object] | None:
    """Its document, or None for a removed unit."""
    if isinstance(target, Unit) and target.removed:
        return None
    document: Mapping[str, object] = target.document
    return document


def made_by(author: Owner | None, army: Army) -> Q:
    """A filter for the army's steps. Those with no author are its owner's, or in a starter book any admin's."""
    is_owner = army.owner_id is None or (author is not None and author.pk == army.owner_id)
    return Q(author=author) | Q(author__isnull=True) if is_owner else Q(author=author)


def _size_of(document: Mapping[str, object] | None) -> int:
    return len(json.dumps(document))


def locked(army: Army) -> Army:
    """The army read afresh, and held until the transaction ends, so that writes to one army take turns."""
    try:
        return Army.objects.select_for_update().get(pk=army.pk)
    except Army.DoesNotExist:
        raise Gone from None


def _catch_up_with_pack(editor: ArmyEditor) -> str:
    """Returns the token of the pack that the army follows, if any. One that is only now being made follows none yet."""
    if not editor.army.receipt:
        return ""
    if pack := following_packs.newer_pack(editor.army):
        editor.rule_changes = following_packs.catch_up(editor.price(), pack)
    return following_packs.followed_token(editor.army.document)


@contextmanager
def editing(army: Army, author: Owner | None = None) -> Iterator[ArmyEditor]:
    """One transaction. Use `editor.army` inside it, and not the `army` that was read before the lock."""
    with transaction.atomic():
        hold_catalogue()
        editor = ArmyEditor(locked(army), author)
        # This write replaces the last-seen prices, so what they tell has to be put into words first.
        if last_seen.is_from_another_revision(editor.army, editor.revision):
            editor.rule_changes = rules_notice(editor.price())
        followed = _catch_up_with_pack(editor)

        yield editor

        if following_packs.followed_token(editor.army.document) != followed:
            following_packs.follow_its_pack(editor.army)
        editor.loaded = editor.price()
        if len(inventions_of(editor.loaded.design)) > MAX_INVENTIONS:
            raise Refused(Message("There is room for at most %(most)s inventions.", most=MAX_INVENTIONS))
        editor.army.receipt = last_seen.noted(editor.loaded, editor.rule_changes)
        editor.army.summary = summaries.to_store(editor.loaded, rules_changed=bool(editor.rule_changes))
        editor.army.updated = timezone.now()
        editor.army.version += 1
        editor.army.save(update_fields=["document", "version", "last_step", "receipt", "summary", "updated"])
