"""Brings in another site's custom entries. Each goes through its admin form, so the same rules hold as by hand.

The whole import is planned in memory first, so a preview takes no lock, and saving holds it only to write.
"""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from django.contrib import admin
from django.db import transaction
from django.forms import ModelForm, modelform_factory
from django.utils.translation import gettext as _

from rules.admin.exchange.reading import FileEntry, read_entries
from rules.admin.legions.forms import LevelsField
from rules.catalogue import catalogue_at, current_revision, hold_catalogue, mark_changed
from rules.engine.entry_rows import Row
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import Catalogue, freeze_entry
from rules.engine.legions.custom import LOCAL_FIELDS, MAX_CUSTOM_ENTRIES, count_custom
from rules.engine.legions.entries import SECTIONS, Trait
from rules.engine.legions.names import called
from rules.engine.messages import Message
from rules.engine.text import quoted
from rules.models import LEGIONS_MODELS, Entry, Spell, group_of
from rules.usage import units_using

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
    """Of clashes, only those whose ids are in `replace` change ours. Raises BadFile."""
    plan = Plan(read_entries(data), replace)
    if commit:
        plan.save()
    return plan.outcomes


class Plan:
    def __init__(self, entries: list[FileEntry], replace: set[str]) -> None:
        self.revision = current_revision()
        self.catalogue = catalogue_at(self.revision)
        self.stored = {
            section: {entry.key: entry for entry in model._default_manager.all()}
            for section, model in LEGIONS_MODELS.items()
        }
        # By the file's key, for the entries that this site has already.
        self.our_keys = {entry.key: key for entry in entries if (key := _our_key(entry, self.catalogue))}
        self.outcomes: list[Outcome] = []
        self.to_save: list[tuple[FileEntry, Entry]] = []

        new = [entry for entry in entries if entry.key not in self.our_keys]
        if new and count_custom(self.catalogue) + len(new) > MAX_CUSTOM_ENTRIES:
            too_many = Message("A site can have %(most)s custom entries, and these would make more.")
            raise BadFile(too_many.with_values(most=MAX_CUSTOM_ENTRIES))
        planned = self._catalogue_with(new)
        faults = []
        for entry in entries:
            try:
                self._bring_in(entry, planned, replace)
            except BadFile as refusal:
                faults += _placed(entry, refusal)
        if faults:
            raise BadFile(*faults)
        self._check_replacements_together(new)

    @transaction.atomic
    def save(self) -> None:
        hold_catalogue(to_change=True)
        if current_revision() != self.revision or any(units_using("grades", key) for key in self._dropped_grades()):
            raise BadFile(_("The site's entries, or their use, changed just now. Choose the file again."))
        for section, model in LEGIONS_MODELS.items():
            entries = [model.from_row(entry.row()) for source, entry in self.to_save if source.section == section]
            fields = [field.name for field in model._meta.fields if field.name not in ("id", "key")]
            model._default_manager.bulk_create(
                entries, update_conflicts=True, unique_fields=["key"], update_fields=fields
            )
        mark_changed()  # which writing in bulk does not

    def _bring_in(self, entry: FileEntry, planned: Catalogue, replace: set[str]) -> None:
        model = LEGIONS_MODELS[entry.section]
        theirs = self._with_our_keys(entry)
        outcome = Outcome(f"{entry.section}/{entry.key}", str(model._meta.verbose_name), entry.name, State.NEW)
        self.outcomes.append(outcome)
        if entry.key not in self.our_keys:
            self.to_save.append((entry, _validated(model(key=entry.key), theirs, planned)))
            return

        our_key = self.our_keys[entry.key]
        ours = self.stored[entry.section].get(our_key)
        if ours is None:
            name = self.catalogue.weapons[our_key].name
            clash = _("this site's %(name)s is another kind of weapon. Rename one of the two.")
            raise BadFile(clash % {"name": quoted(name)})
        outcome.our_name = ours.name
        outcome.differences = _differences(ours, theirs)
        outcome.state = State.CLASH if outcome.differences else State.SAME
        if outcome.state is State.SAME:
            return
        if not ours.custom:
            outcome.kept_because = _("A book entry is never replaced.")
            return
        try:  # whether or not it is ticked, so that the preview offers only what would work
            replacement = _validated(model.from_row(ours.row()), theirs, planned)
        except BadFile as refusal:
            outcome.kept_because = " ".join([_("Ours has to stay."), *map(str, refusal.faults)])
            return
        if outcome.id in replace:
            replacement.remember_name(ours.name)
            self.to_save.append((entry, replacement))

    def _check_replacements_together(self, new: list[FileEntry]) -> None:
        """Each fits the site as it is. Two could still take one name, or one drop a level that another names."""
        replacing = [(source, entry) for source, entry in self.to_save if source.key in self.our_keys]
        planned = self._catalogue_with([*new, *(source for source, _entry in replacing)])
        for source, entry in replacing:
            try:
                _validated(entry, self._with_our_keys(source), planned)
            except BadFile as refusal:
                raise BadFile(*_placed(source, refusal)) from None

    def _dropped_grades(self) -> set[str]:
        """The levels that replaced traits lose."""
        dropped = set()
        for source, entry in self.to_save:
            if source.section == "traits" and entry.key in self.catalogue.traits:
                trait = freeze_entry("traits", entry.row())
                assert isinstance(trait, Trait)
                had = {grade.key for grade in self.catalogue.traits[entry.key].grades}
                dropped |= had - {grade.key for grade in trait.grades}
        return dropped

    def _catalogue_with(self, entries: list[FileEntry]) -> Catalogue:
        """They are not checked yet, so it serves only for other entries' forms to look up names and traits in."""
        sections = {section: dict(getattr(self.catalogue, section)) for section in SECTIONS}
        traits = set(self.catalogue.traits)
        traits |= {self._our_reference(entry.key) for entry in entries if entry.section == "traits"}
        for entry in entries:
            key = self._our_reference(entry.key)
            row = self._with_our_keys(entry)
            outline = {field.name: row.get(field.name) for field in dataclasses.fields(SECTIONS[entry.section])}
            outline |= {"key": key, "former_names": []}
            outline.pop("effects", None)
            if entry.section == "traits":
                included = map(self._our_reference, entry.keys_under("includes"))
                outline["includes"] = [other for other in included if other in traits]
            sections[entry.section][key] = freeze_entry(entry.section, outline)
        return Catalogue(**sections)

    def _with_our_keys(self, entry: FileEntry) -> Row:
        """Its row, naming other entries as this site knows them."""
        row = {**_defaults(entry.section), **entry.row}
        for field in row.keys() & {"traits", "includes"}:
            row[field] = [self._our_reference(reference) for reference in entry.keys_under(field)]
        for field in row.keys() & {"realm", "against_race"}:
            row[field] = self._our_reference(str(row[field]))
        return row

    def _our_reference(self, reference: str) -> str:
        """A reference is a key, and for a trait it can have a level too, as in "shock:2"."""
        key, colon, level = reference.partition(":")
        return self.our_keys.get(key, key) + colon + level


@cache
def _defaults(section: str) -> Row:
    """What a file means by leaving a field out, as the database would hold it."""
    return {
        field.name: list(field.default) if isinstance(field.default, tuple) else field.default
        for field in dataclasses.fields(SECTIONS[section])
        if field.default is not dataclasses.MISSING
    }


def _our_key(entry: FileEntry, catalogue: Catalogue) -> str | None:
    """That of this site's entry with the same key, or else with the same name."""
    group = group_of(entry.section)
    if entry.key in getattr(catalogue, group):
        return entry.key
    if entry.section == "spells":  # two spells can share a name
        return None
    return next((namesake.key for namesake in called(catalogue, group, entry.name)), None)


def _placed(entry: FileEntry, refusal: BadFile) -> list[str]:
    return [f"{entry.place} ({quoted(entry.name)}): {fault}" for fault in refusal.faults]


def _differences(ours: Entry, theirs: Row) -> tuple[str, ...]:
    wording = _("%(key)s: %(ours)s here, %(theirs)s in the file")
    return tuple(
        wording % {"key": field.replace("_", " "), "ours": value, "theirs": theirs.get(field)}
        for field, value in ours.row().items()
        if field not in _UNCOMPARED_FIELDS and value != theirs.get(field)
    )


@cache
def _form_class(model: type[Entry]) -> type[ModelForm[Entry]]:
    """Without a spell's realm, which Django would look for in the database, where a new one is not yet."""
    fields = [field.name for field in model._meta.fields if field.editable and field.name != "realm"]
    return modelform_factory(model, admin.site.get_model_admin(model).form, fields=fields)


def _validated(entry: Entry, row: Row, planned: Catalogue) -> Entry:
    """Posts the row to the entry's admin form, as a browser would: an empty box or an unticked one sends nothing."""
    data = {field: value for field, value in row.items() if value is not None and value is not False}
    data["levels"] = LevelsField.as_text(row.get("levels"))
    form = _form_class(type(entry))(data, instance=entry, planned=planned)  # type: ignore[call-arg]
    if not form.is_valid():
        raise BadFile(*(f"{field}: {' '.join(map(str, errors))}" for field, errors in form.errors.items()))
    if isinstance(entry, Spell):
        if row.get("realm") not in planned.realms:
            raise BadFile(_("realm: There is no such realm, here or in the file."))
        entry.realm_id = str(row["realm"])
    return entry
