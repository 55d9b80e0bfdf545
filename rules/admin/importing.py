"""Brings in another site's custom entries. Each goes through its admin form, so the same rules hold as by hand."""

import re
from dataclasses import MISSING, dataclass, fields
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.forms import modelform_factory

from rules.admin.forms import group_of
from rules.catalogue import current_catalogue
from rules.engine.files import BadFile, check_format, parse_json
from rules.engine.legions.custom import LOCAL_FIELDS
from rules.engine.legions.entries import SECTIONS
from rules.engine.text import fold, quoted
from rules.models import MODELS, Entry

MAX_ENTRIES = 500
ORDER = ["traits", "races", *(section for section in SECTIONS if section not in ("traits", "races"))]
_KEY = re.compile(r"[a-z0-9_-]{1,55}-[0-9a-f]{8}")
_UNCOMPARED = ("id", "key", "former_names", "retired", *LOCAL_FIELDS)

Row = dict[str, Any]


@dataclass
class Outcome:
    """What importing one entry does. `state` is "new", "same" or "clash"."""

    id: str
    kind: str
    name: str
    state: str
    ours: str = ""
    differences: tuple[str, ...] = ()
    replaceable: bool = False
    kept_because: str = ""


def import_entries(data: bytes, replace: set[str], commit: bool) -> list[Outcome]:
    """A preview is the same work, rolled back. Of clashes, only those whose ids are in `replace` change ours."""
    rows = _read(data)
    outcomes, faults = [], []
    local_keys: dict[str, str] = {}  # for entries that this site already has under another key
    with transaction.atomic():
        for place, section, row in rows:
            try:
                outcomes.append(_import(section, _with_local_keys(row, local_keys), local_keys, replace))
            except BadFile as refusal:
                faults += [f"{place} ({quoted(row['name'])}): {fault}" for fault in refusal.faults]
        if faults:
            raise BadFile(*faults)
        transaction.set_rollback(not commit)
    return outcomes


def _read(data: bytes) -> list[tuple[str, str, Row]]:
    document = parse_json(data)
    check_format(document)
    custom = document.get("custom")
    if not custom or not isinstance(custom, dict):
        raise BadFile('This file has no custom entries: it needs an object under "custom".')
    rows = []
    for section, listed in custom.items():
        if section not in SECTIONS or not isinstance(listed, list):
            raise BadFile(f"custom: {quoted(section)} is not a list of a kind of entry that Muster has.")
        rows += [(f"custom.{section}[{index}]", section, row) for index, row in enumerate(listed)]
    if len(rows) > MAX_ENTRIES:
        raise BadFile(f"One file can hold at most {MAX_ENTRIES} entries.")
    if faults := [f"{place}: {fault}" for place, section, row in rows if (fault := _shape_fault(section, row))]:
        raise BadFile(*faults)
    return _needed_first(sorted(rows, key=lambda found: ORDER.index(found[1])))


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and "\0" not in value and not re.search("[\ud800-\udfff]", value)


def _shape_fault(section: str, row: Any) -> str:
    if not isinstance(row, dict) or not _is_text(row.get("name")) or not _KEY.fullmatch(str(row.get("key"))):
        return "must be an object with the name and the key that an export gives it."
    known = {field.name for field in fields(SECTIONS[section])}
    for name, value in row.items():
        if name not in known:
            return f"there is no key {quoted(name)}."
        if name == "levels":
            fits = isinstance(value, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in value)
        elif name in ("traits", "includes", "former_names"):
            fits = isinstance(value, list) and all(map(_is_text, value))
        elif name in ("realm", "against_race", "summary"):
            fits = _is_text(value)
        else:
            fits = value is None or isinstance(value, int) or _is_text(value)
        if not fits:
            return f"{quoted(name)} has the wrong type."
    return ""


def _needed_first(rows: list[tuple[str, str, Row]]) -> list[tuple[str, str, Row]]:
    """A trait comes after those that it includes. A ring of them stays as it is, for the form to refuse."""
    ordered = []
    while rows:
        waiting = {row["key"] for _, _, row in rows}
        ready = next((found for found in rows if not waiting & set(found[2].get("includes", []))), rows[0])
        if ready[1] != "traits":
            break
        ordered.append(ready)
        rows = [found for found in rows if found is not ready]
    return ordered + rows


def _with_local_keys(row: Row, local_keys: dict[str, str]) -> Row:
    def local(reference: str) -> str:
        key, colon, level = reference.partition(":")
        return local_keys.get(key, key) + colon + level

    lists: Row = {name: [local(key) for key in row[name]] for name in ("traits", "includes") if name in row}
    return {**row, **lists, **{name: local(row[name]) for name in ("realm", "against_race") if name in row}}


def _ours(section: str, row: Row) -> Entry | None:
    """This site's entry with the same key, or else with the same name."""
    held = getattr(current_catalogue(), group_of(section))
    key = row["key"]
    if key not in held and section != "spells":
        key = next((e.key for e in held.values() if fold(row["name"]) in map(fold, (e.name, *e.former_names))), key)
    ours = MODELS[section]._default_manager.filter(key=key).first()
    if key in held and not ours:
        raise BadFile(f"this site's {quoted(held[key].name)} is another kind of weapon. Rename one of the two.")
    return ours


def _import(section: str, row: Row, local_keys: dict[str, str], replace: set[str]) -> Outcome:
    model = MODELS[section]
    defaults = {field.name: field.default for field in fields(SECTIONS[section]) if field.default is not MISSING}
    theirs = {**{name: list(v) if isinstance(v, tuple) else v for name, v in defaults.items()}, **row}
    outcome = Outcome(f"{section}/{row['key']}", str(model._meta.verbose_name), row["name"], "new")
    if not (ours := _ours(section, row)):
        _save(model(key=row["key"]), theirs)
        return outcome
    local_keys[row["key"]] = ours.key
    outcome.differences = tuple(
        f"{name.replace('_', ' ')}: {value} here, {theirs.get(name)} in the file"
        for name, value in ours.row().items()
        if name not in _UNCOMPARED and value != theirs.get(name)
    )
    outcome.state, outcome.ours = "clash" if outcome.differences else "same", ours.name
    if outcome.differences:
        outcome.kept_because = _try_replacing(ours, theirs, commit=outcome.id in replace)
        outcome.replaceable = not outcome.kept_because
    return outcome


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
    data = {name: value for name, value in row.items() if value is not None and value is not False}
    data["levels"] = "\n".join(f"{level} = {points}" for level, points in row.get("levels", []))
    model = type(entry)
    form = modelform_factory(model, admin.site.get_model_admin(model).form, fields="__all__")(data, instance=entry)
    if not form.is_valid():
        raise BadFile(*(f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items()))
    form.save()
