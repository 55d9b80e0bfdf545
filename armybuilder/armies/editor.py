"""The one way to change an army's documents: `with editing(army) as editor`.

The army's row is locked, each change can be recorded for undo, and the prices are noted at the end.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypedDict

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from armybuilder.armies import entry_uses, last_seen_prices
from armybuilder.armies.cached_cards import cached_cards
from armybuilder.armies.loading import LoadedArmy, priced
from armybuilder.core.errors import Gone, Refused, TooBig
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Step, Unit
from rules.catalogue import current_revision
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Card

MAX_BYTES = 4_000_000  # of one army's units, as JSON
MAX_STEPS = 200  # of undo, for each army


class DocumentChange(TypedDict):
    """As a Step stores it. With no unit it is the army's settings. With no document the unit is not in the army."""

    unit: int | None
    before: Mapping[str, object] | None
    after: Mapping[str, object] | None


class Swap(TypedDict):
    """As a Step stores it: the ids of two units that changed places, in their new order."""

    swap: list[int]


class ArmyEditor:
    loaded: LoadedArmy  # the army as written, once editing has ended

    def __init__(self, army: Army) -> None:
        self.army = army
        self.game = GAMES[army.game]
        self.units = list(army.units.all())
        self.revision = current_revision()
        self.catalogue: object = self.game.catalogue(self.revision)
        self.added_step: Step | None = None  # after which there is nothing to redo

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.pk == unit_id:
                return unit
        raise Gone

    def card(self, unit: Unit) -> Card:
        (priced_unit,) = cached_cards(self.game, [unit.document], self.army.document, self.revision)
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
        if position is None:
            position = self._last_position() + 1
        units = Unit.objects.bulk_create(
            Unit(army=self.army, position=place, document=document)
            for place, document in enumerate(documents, start=position)
        )
        entry_uses.add_uses(self.army, units)
        self.units += units
        return [DocumentChange(unit=unit.pk, before=None, after=unit.document) for unit in units]

    def set_document(
        self, target: Army | Unit, document: Mapping[str, object] | None, tab: str = "", turn: int = 0
    ) -> DocumentChange:
        """Sets the army's settings or a unit's design. None removes a unit, and a document brings it back."""
        before = document_of(target)
        self._check_size([document], instead_of=before)
        if document != before:
            target.version += 1
        if document is not None:
            target.document = document
        target.tab = tab
        target.turn = turn
        if isinstance(target, Army):  # its row is saved when editing ends
            return DocumentChange(unit=None, before=before, after=document)

        target.removed = document is None
        target.save(update_fields=["document", "version", "tab", "turn", "removed"])
        self.units = [unit for unit in self.units if unit != target]
        if not target.removed:
            self.units.append(target)
        entry_uses.update_uses(target, entry_uses.uses_of(self.army, before), entry_uses.uses_of(self.army, document))
        return DocumentChange(unit=target.pk, before=before, after=document)

    def swap(self, first: Unit, second: Unit) -> Swap:
        first.position, second.position = second.position, first.position
        Unit.with_removed.bulk_update([first, second], ["position"])
        in_order = sorted([first, second], key=lambda unit: unit.position)
        return Swap(swap=[unit.pk for unit in in_order])

    def record_step(self, label: Text, changes: Sequence[DocumentChange | Swap], run: str = "") -> None:
        """Adds a step to the history, and drops the steps that were undone or are now too old."""
        self.army.last_step += 1
        undone_or_old = Q(undone__isnull=False) | Q(number__lte=self.army.last_step - MAX_STEPS)
        self.army.steps.filter(undone_or_old).delete()
        self.added_step = Step.objects.create(
            army=self.army, number=self.army.last_step, label=str(label), changes=changes, run=run
        )

    def record_typing(self, label: Text, change: DocumentChange, run: str) -> None:
        """Records a change to a typed field. The changes of one `run` of typing join into one step."""
        step = self.army.steps.filter(number=self.army.last_step, run=run, undone=None).first()
        if step is None:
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


def _size_of(document: Mapping[str, object] | None) -> int:
    return len(json.dumps(document))


def locked(army: Army) -> Army:
    """The army read afresh, and held until the transaction ends, so that writes to one army take turns."""
    try:
        return Army.objects.select_for_update().get(pk=army.pk)
    except Army.DoesNotExist:
        raise Gone from None


@contextmanager
def editing(army: Army) -> Iterator[ArmyEditor]:
    """One transaction. Use `editor.army` inside it, and not the `army` that was read before the lock."""
    with transaction.atomic():
        editor = ArmyEditor(locked(army))
        # This write replaces the last-seen prices, and its page may have been open since before the rules changed.
        unseen = ""
        if last_seen_prices.is_from_another_revision(editor.army, editor.revision):
            unseen = last_seen_prices.unseen_change(editor.price())

        yield editor

        editor.loaded = editor.price()
        editor.army.receipt = last_seen_prices.noted(editor.loaded, unseen)
        editor.army.updated = timezone.now()
        editor.army.save(update_fields=["document", "version", "tab", "turn", "last_step", "receipt", "updated"])
