"""Brings in another site's custom entries. Each goes through its admin form, so the same rules hold as by hand."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum

from django.contrib import admin
from django.db import transaction
from django.forms import modelform_factory

from rules.admin.exchange.reading import FileEntry, read_entries
from rules.admin.legions.forms import LevelsField
from rules.catalogue import current_catalogue
from rules.engine.entry_rows import Row
from rules.engine.files import BadFile
from rules.engine.legions.custom import LOCAL_FIELDS
from rules.engine.legions.entries import SECTIONS
from rules.engine.text import fold, quoted
from rules.models import LEGIONS_MODELS, Entry, group_of

_UNCOMPARED_FIELDS = ("key", "former_names", "retired", *LOCAL_FIELDS)


class State(StrEnum):
    NEW = "new"
    SAME = "same"
    CLASH = "clash"


@dataclass
class Outcome:
    """What importing one entry does. "Ours" is this site's entry with the same key or name."""

    id: str
    kind: str
    name: str
    state: State
    our_name: str = ""
    differences: tuple[str, ...] = ()
    kept_because: str = ""  # why ours cannot be replaced

    @property
    def replaceable(self) -> bool:
        return self.state is State.CLASH and not self.kept_because


def import_entries(data: bytes, replace: set[str], commit: bool) -> list[Outcome]:
    """A preview is the same work, rolled back. Of clashes, only those whose ids are in `replace` change ours."""
    entries = read_entries(data)
    importer = _Importer(replace)
    outcomes = []
    faults = []
    with transaction.atomic():
        for entry in entries:
            try:
                outcomes.append(importer.bring_in(entry))
            except BadFile as refusal:
                faults += [f"{entry.place} ({quoted(entry.name)}): {fault}" for fault in refusal.faults]
        if faults:
            raise BadFile(*faults)
        transaction.set_rollback(not commit)
    return outcomes


class _Importer:
    def __init__(self, replace: set[str]) -> None:
        self.replace = replace
        self.our_keys: dict[str, str] = {}  # by the file's key, for the entries that this site has already

    def bring_in(self, entry: FileEntry) -> Outcome:
        model = LEGIONS_MODELS[entry.section]
        theirs = {**_defaults(entry.section), **self._with_our_keys(entry)}
        outcome = Outcome(
            id=f"{entry.section}/{entry.key}", kind=str(model._meta.verbose_name), name=entry.name, state=State.NEW
        )
        ours = _our_entry(entry)
        if ours is None:
            _save(model(key=entry.key), theirs)
            return outcome

        self.our_keys[entry.key] = ours.key
        outcome.our_name = ours.name
        outcome.differences = _differences(ours, theirs)
        if outcome.differences:
            outcome.state = State.CLASH
            outcome.kept_because = _try_replacing(ours, theirs, commit=outcome.id in self.replace)
        else:
            outcome.state = State.SAME
        return outcome

    def _with_our_keys(self, entry: FileEntry) -> Row:
        """Its row, naming other entries as this site knows them."""
        row = dict(entry.row)
        for field in row.keys() & {"traits", "includes"}:
            row[field] = [self._our_reference(reference) for reference in entry.keys_under(field)]
        for field in row.keys() & {"realm", "against_race"}:
            row[field] = self._our_reference(str(row[field]))
        return row

    def _our_reference(self, reference: str) -> str:
        """A reference is a key, and for a trait it can have a level too, as in "shock:2"."""
        key, colon, level = reference.partition(":")
        return self.our_keys.get(key, key) + colon + level


def _defaults(section: str) -> Row:
    """What a file means by leaving a field out, as the database would hold it."""
    return {
        field.name: list(field.default) if isinstance(field.default, tuple) else field.default
        for field in dataclasses.fields(SECTIONS[section])
        if field.default is not dataclasses.MISSING
    }


def _our_entry(entry: FileEntry) -> Entry | None:
    """This site's entry with the same key, or else with the same name."""
    held = getattr(current_catalogue(), group_of(entry.section))
    match = held.get(entry.key)
    if match is None and entry.section != "spells":  # two spells can share a name
        name = fold(entry.name)
        namesakes = (other for other in held.values() if name in map(fold, (other.name, *other.former_names)))
        match = next(namesakes, None)
    if match is None:
        return None
    ours = LEGIONS_MODELS[entry.section]._default_manager.filter(key=match.key).first()
    if ours is None:
        raise BadFile(f"this site's {quoted(match.name)} is another kind of weapon. Rename one of the two.")
    return ours


def _differences(ours: Entry, theirs: Row) -> tuple[str, ...]:
    return tuple(
        f"{field.replace('_', ' ')}: {value} here, {theirs.get(field)} in the file"
        for field, value in ours.row().items()
        if field not in _UNCOMPARED_FIELDS and value != theirs.get(field)
    )


def _try_replacing(ours: Entry, theirs: Row, commit: bool) -> str:
    """Returns why it cannot be done, so that the preview offers only what would work."""
    if not ours.custom:
        return "A book entry is never replaced."
    try:
        with transaction.atomic():
            _save(ours, theirs)
            transaction.set_rollback(not commit)
    except BadFile as refusal:
        return f"Ours has to stay. {' '.join(map(str, refusal.faults))}"
    return ""


def _save(entry: Entry, row: Row) -> None:
    """Posts the row to the entry's admin form, as a browser would: an empty box or an unticked one sends nothing."""
    data = {field: value for field, value in row.items() if value is not None and value is not False}
    data["levels"] = LevelsField.as_text(row.get("levels"))
    model = type(entry)
    form_class = modelform_factory(model, admin.site.get_model_admin(model).form, fields="__all__")
    form = form_class(data, instance=entry)
    if not form.is_valid():
        raise BadFile(*(f"{field}: {' '.join(map(str, errors))}" for field, errors in form.errors.items()))
    form.save()
