"""An army that is open for writing: its row is held, each change is noted for undo, and a receipt is left."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from armybuilder.game import Game
from armybuilder.games import GAMES
from armybuilder.loading import Loaded, priced, priced_unit
from armybuilder.models import Army, EntryUse, Step, Unit
from armybuilder.receipts import receipt_for, rules_change
from armybuilder.writes import queries
from rules.catalogue import current_revision
from rules.roster import Card

MAX_BYTES = 4_000_000  # of one army's units, as JSON
MAX_STEPS = 200  # of undo, for each army

Json = dict[str, Any]


class Refused(Exception):
    """A change that cannot be made, with the reason in a player's words."""


class TooBig(Refused):
    pass


@dataclass
class Draft:
    army: Army
    units: list[Unit]
    revision: str
    step: Step | None = None  # the one that it added, after which there is nothing to redo
    loaded: Loaded = field(init=False)  # the army as written, once the draft has closed

    def unit(self, unit_id: int) -> Unit:
        for unit in self.units:
            if unit.pk == unit_id:
                return unit
        raise Http404

    @property
    def game(self) -> Game:
        return GAMES[self.army.game]

    @property
    def catalogue(self) -> Any:
        return self.game.catalogue(self.revision)

    def card(self, unit: Unit) -> Card:
        return priced_unit(self.game, unit.document, json.dumps(self.army.document), self.revision)[1]

    def title(self, unit: Unit) -> str:
        return str(unit.document["name"] or self.card(unit).name)

    def uses_of(self, document: Json | None) -> set[tuple[str, str]]:
        """What a player has chosen counts as a use. So does any mention of an entry that an admin could delete."""
        if not document:
            return set()
        design, shipped = self.game.unit.model_validate(document), self.game.catalogue(None)
        deletable = {(group, key) for group, key in design.entries() if key not in getattr(shipped, group)}
        return deletable if self.army.starter else deletable | set(design.chosen())

    def need_room(self, more: int) -> None:
        game = self.game
        if len(self.units) + more > game.most_units:
            raise Refused(f"One {game.noun} holds at most {game.most_units} units. Remove one first.")

    def need_space(self, documents: Iterable[Json | None], instead_of: Json | None = None) -> None:
        """Small documents pass unweighed, since as many of them as an army can hold are within the limit."""
        sizes, freed = [len(json.dumps(document)) for document in documents], len(json.dumps(instead_of))
        if max(sizes, default=0) > max(freed, MAX_BYTES // self.game.most_units):
            held = sum(len(json.dumps(unit.document)) for unit in self.units)
            if held + sum(sizes) - freed > MAX_BYTES:
                raise TooBig(f"One {self.game.noun} holds at most 4 MB of text. Shorten some notes, or remove a unit.")

    def add(self, documents: Iterable[Json], position: int | None = None) -> list[Json]:
        documents = list(documents)
        self.need_room(len(documents))
        self.need_space(documents)
        if position is None:
            position = 1 + max(Unit.with_removed.filter(army=self.army).values_list("position", flat=True), default=0)
        units = Unit.objects.bulk_create(
            Unit(army=self.army, position=place, document=document)
            for place, document in enumerate(documents, start=position)
        )
        EntryUse.objects.bulk_create(_use(unit, entry) for unit in units for entry in self.uses_of(unit.document))
        self.units += units
        return [{"unit": unit.pk, "before": None, "after": unit.document} for unit in units]

    def put(self, target: Army | Unit, document: Json | None, tab: str = "", turn: int = 0) -> Json:
        """Sets a document, or with None removes a unit. Returns the change, for `record`."""
        before = state_of(target)
        self.need_space([document], instead_of=before)
        target.version += document != before
        target.document, target.tab, target.turn = document or target.document, tab, turn
        if isinstance(target, Army):
            return {"unit": None, "before": before, "after": document}
        target.removed = document is None
        target.save(update_fields=["document", "version", "tab", "turn", "removed"])
        self.units = [unit for unit in self.units if unit != target] + ([] if target.removed else [target])
        _update_uses(target, self.uses_of(before), self.uses_of(document))
        return {"unit": target.pk, "before": before, "after": document}

    def swap(self, first: Unit, second: Unit) -> Json:
        first.position, second.position = second.position, first.position
        Unit.with_removed.bulk_update([first, second], ["position"])
        return {"swap": [unit.pk for unit in sorted([first, second], key=lambda unit: unit.position)]}

    def record(self, label: str, changes: list[Json], run: str = "") -> None:
        """Adds a step to the history. Changes in one `run` of typing join into one step."""
        if run and (last := self.army.steps.filter(number=self.army.last_step, run=run, undone=None).first()):
            last.label, last.changes[0]["after"] = label, changes[0]["after"]
            last.save() if last.changes[0]["before"] != changes[0]["after"] else last.delete()
            return
        self.army.last_step += 1
        queries.drop_steps(self.army, up_to=self.army.last_step - MAX_STEPS)
        self.step = Step.objects.create(
            army=self.army, number=self.army.last_step, label=label, changes=changes, run=run
        )


def state_of(target: Army | Unit) -> Json | None:
    return None if isinstance(target, Unit) and target.removed else target.document


def _use(unit: Unit, entry: tuple[str, str]) -> EntryUse:
    return EntryUse(unit=unit, group=entry[0], key=entry[1])


def _update_uses(unit: Unit, before: set[tuple[str, str]], after: set[tuple[str, str]]) -> None:
    if gone := [Q(group=group, key=key) for group, key in before - after]:
        EntryUse.objects.filter(Q(*gone, _connector=Q.OR), unit=unit).delete()
    EntryUse.objects.bulk_create(_use(unit, entry) for entry in after - before)


@contextmanager
def writing(army: Army) -> Iterator[Draft]:
    """Writes to one army take turns."""
    with transaction.atomic():
        if not (locked := queries.locked_army(army.pk)):
            raise Http404
        draft = Draft(army := locked, queries.units_of(army), current_revision())
        # This write replaces the receipt, and its page may have been open since before the rules changed.
        same_rules = army.receipt.get("revision") in (None, draft.revision)
        unseen = "" if same_rules else rules_change(priced(army, draft.units, draft.revision), "became")
        yield draft
        draft.loaded = priced(army, sorted(draft.units, key=lambda unit: (unit.position, unit.pk)), draft.revision)
        army.receipt, army.updated = receipt_for(draft.loaded, unseen), timezone.now()
        army.save(update_fields=["document", "version", "tab", "turn", "last_step", "receipt", "updated"])
