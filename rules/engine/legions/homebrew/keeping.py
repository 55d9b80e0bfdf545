"""A file can carry another site's custom entries. A player can keep those that this site lacks, as their own."""

from collections.abc import Mapping

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.custom import LOCAL_FIELDS
from rules.engine.legions.homebrew.documents import MODELS
from rules.engine.legions.names import called

Rows = dict[str, list[dict[str, object]]]  # by section


def lacking_custom(document: Mapping[str, object], site: Catalogue) -> Rows:
    """As `homebrew` has them. Whatever is malformed is passed over here, or is refused when that is read."""
    custom = _custom_rows(document)
    # One that the site has by name can have another key here, so whatever names it has to use that name.
    names_here = {
        str(row.get("key")): str(row["name"])
        for section, rows in custom.items()
        for row in rows
        if section != "spells" and called(site, MODELS[section].GROUP, str(row["name"]))
    }
    lacking: Rows = {}
    for section, rows in custom.items():
        for row in rows:
            is_here = {str(row.get("key")), str(row.get("realm"))} & names_here.keys()
            if not is_here and str(row.get("key")) not in site.spells:
                lacking.setdefault(section, []).append(_as_homebrew(section, row, names_here))
    return lacking


def _custom_rows(document: Mapping[str, object]) -> Rows:
    custom = document.get("custom")
    if not isinstance(custom, dict):
        return {}
    return {
        section: [row for row in rows if isinstance(row, dict) and isinstance(row.get("name"), str)]
        for section, rows in custom.items()
        if section in MODELS and isinstance(rows, list)
    }


def _as_homebrew(section: str, row: Mapping[str, object], names_here: Mapping[str, str]) -> dict[str, object]:
    def by_name(reference: object) -> object:
        key, _colon, level = str(reference).partition(":")
        return f"{names_here[key]} {level}".strip() if key in names_here else reference

    fields = {name: value for name, value in row.items() if name not in LOCAL_FIELDS}
    for field in MODELS[section].REFERENCES.keys() & fields.keys():
        named = fields[field]
        fields[field] = [by_name(reference) for reference in named] if isinstance(named, list) else by_name(named)
    return fields
