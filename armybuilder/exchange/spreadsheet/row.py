"""One row of a spreadsheet as a design. Its stat cells hold the printed line, so own values are worked back."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from armybuilder.exchange.spreadsheet.cells import parts, read_extras, whole
from armybuilder.exchange.spreadsheet.columns import COLUMNS, PAIRS
from rules.engine.documents import cause
from rules.engine.files import MAX_FAULTS
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import MAX_LIST, Design
from rules.engine.legions.names import CATEGORY_NAMES, find_key, known_key, name_of
from rules.engine.legions.pricing import stand_price, unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.stats import MISSILE_STATS, STATS
from rules.engine.text import BLANKS, fold, listed, quoted

SIZES: dict[str, dict[str, Any]] = {
    "4": {"stands": 4},
    "6": {"stands": 6},
    **{word: {"kind": "single"} for word in ("1", "single")},
    **{word: {"kind": "character"} for word in ("c", "character")},
}
INCHES = ('"', "”", "''", "′′", "inches", "in")
_PAIR = re.compile(r"([^()]*)\(([^()]*)\)")
_OTHER_MOVES = {"flying": re.compile(r"\(12\W{0,2}f\)"), "aquatic": re.compile(r"\(6\W{0,2}a\)")}


class RowReader:
    def __init__(self, number: int, cells: dict[str, str], catalogue: Catalogue, lift_caps: bool) -> None:
        self.place = f"Row {number}" + (f" ({quoted(cells['name'])[1:-1]})" if "name" in cells else "")
        self.cells, self.catalogue, self.lift_caps = cells, catalogue, lift_caps
        self.faults: list[str] = []
        self.notes: list[str] = []

    def read(self) -> Design | None:
        design = self._validated(self._choices())
        if design is None or not design.race:
            self._printed_line()  # for its faults
            return None
        design = self._validated({**dict(design), "stats": self._own_values(self._stand(design))})
        if design:
            self._compare_points(self._stand(design))
            self._check_notes()
        return design

    def _check_notes(self) -> None:
        """A comma with no quotes around it pushes its neighbour's tail into this cell, which takes anything."""
        notes = self.cells.get("notes", "")[:200]
        is_gear = any(known_key(self.catalogue, group, notes) for group in ("armour", "weapons", "grades", "items"))
        if is_gear or ("points" in self.cells and re.fullmatch(r"\d{3}", notes)):
            self.notes.append(f"{self.place} has {quoted(notes)} under Notes. Does the cell before it need quotes?")

    def _stand(self, design: Design) -> Stand:
        return build_stand(design, self.catalogue, self.lift_caps)

    def _fault(self, column: str, message: str) -> None:
        self.faults.append(f"{self.place}, {COLUMNS[column][0]}: {message}")

    @contextmanager
    def _reading(self, column: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._fault(column, str(error))

    def _validated(self, fields: dict[str, Any]) -> Design | None:
        try:
            return Design.model_validate({"race": "", **fields})
        except ValidationError as error:
            for fault in error.errors():
                first, last = fault["loc"][0], str(fault["loc"][-1])
                column = {"level": "mage_level"}.get(last, last) if first in ("mage", "stats") else str(first)
                self._fault(column if column in COLUMNS else "realms", f"{cause(fault)}.")
            return None

    def _choices(self) -> dict[str, Any]:
        readers: dict[str, Callable[[str], Any]] = {
            "race": lambda text: find_key(self.catalogue, "races", text),
            "stands": _size,
            "copies": lambda text: whole(text.strip("x× ")),
            "category": _category,
            "mount": self._mount,
            "armour": lambda text: self._keys("armour", "armour"),
            "weapons": lambda text: self._keys("weapons", "weapons"),
            "traits": lambda text: self._keys("traits", "grades"),
            "items": lambda text: self._keys("items", "items"),
            "base_width": lambda text: whole(text, "mm"),
            "mage_level": whole,
            "mana": whole,
            "realms": lambda text: self._keys("realms", "realms"),
            "scrolls": lambda text: [self._scroll(part) for part in parts(text)[: MAX_LIST + 1]],
            "extras": read_extras,
        }
        fields: dict[str, Any] = {column: self.cells.get(column, "") for column in ("name", "notes")}
        for column, read in readers.items():
            if fold(self.cells.get(column, "")) not in ({""} if column in ("copies", "stands") else BLANKS):
                with self._reading(column):
                    fields[column] = read(self.cells[column])
            elif column == "race":
                self._fault("race", "is empty. Give the unit's race, or delete the row if it is no unit.")
        fields |= fields.pop("stands", {})
        mage = {name: fields.pop(name) for name in ("mana", "realms") if name in fields}
        if level := fields.pop("mage_level", 0):
            fields["mage"] = {"level": level, **mage}
        elif any(mage.values()):
            self._fault("mage_level", "a unit with mana or realms needs a level from 1 to 5.")
        return fields

    def _mount(self, text: str) -> str | None:
        on_foot = fold(text) in ("foot", "on foot") and not known_key(self.catalogue, "mounts", text)
        return None if on_foot else find_key(self.catalogue, "mounts", text)

    def _keys(self, column: str, group: str) -> list[str]:
        keys: list[str] = []
        for name in parts(self.cells[column])[: MAX_LIST + 1]:
            if len(self.faults) > MAX_FAULTS:
                break
            with self._reading(column):
                key = find_key(self.catalogue, group, name)
                if key in keys and not (group == "items" and self.catalogue.items[key].kind == "potion"):
                    raise ValueError(f"{quoted(name_of(self.catalogue, group, key))} is listed twice.")
                keys.append(key)
        return keys

    def _scroll(self, text: str) -> dict[str, Any]:
        found = re.fullmatch(r"(?:scroll of )?(.{1,130}?) ?\(?(\d)\)?", fold(text))
        if not found:
            raise ValueError(f'write {quoted(text)} as a realm and a level, like "Order 2".')
        return {"realm": find_key(self.catalogue, "realms", found[1]), "level": int(found[2])}

    def _printed_line(self) -> dict[str, int]:
        texts = {key: fold(self.cells.get(key, "")) for key in STATS}
        for skill, attacks in PAIRS.items():
            if pair := _PAIR.fullmatch(texts[skill]):
                if texts[attacks] not in ("", pair[2].strip()):
                    self._fault(attacks, f"is {quoted(texts[attacks])} here, but {quoted(pair[2])} beside its skill.")
                texts[skill], texts[attacks] = pair[1].strip(), pair[2].strip()
        for pattern in _OTHER_MOVES.values():
            texts["move"] = pattern.sub("", texts["move"]).strip()
        line = {}
        for key, text in texts.items():
            if text and not (key in MISSILE_STATS and text in (*BLANKS, "special")):
                with self._reading(key):
                    if text in BLANKS:
                        raise ValueError(f"{quoted(text)} could mean 0 or the race's own. Write 0, or leave it empty.")
                    line[key] = whole(text, *{"move": INCHES, "missile_skill": ("+",)}.get(key, ()))
        return line

    def _own_values(self, stand: Stand) -> dict[str, int]:
        line, own = self._printed_line(), {}
        for key, printed in line.items():
            stat, bonus = STATS[key], stand.bonuses.get(key, 0)
            if printed == stand.line.get(key, stand.race.line[key]):
                continue
            # A bonus cannot carry a stat past its cap, so such a figure is all the player's own.
            own[key] = printed if printed > stat.cap and not self.lift_caps else printed - bonus
            if bonus and own[key] < stat.lowest:
                worn = [piece.name for piece in stand.armour] + [item.name for item in stand.items if item.protection]
                gear = worn if key == "protection" else []
                gear += [stand.mount.name] if stand.mount and key in stand.mount.bonuses else []
                self._fault(key, f"{printed} is impossible with {listed(gear)}, worth +{bonus}. Give the final figure.")
                del own[key]
        for trait, pattern in _OTHER_MOVES.items():
            if pattern.search(fold(self.cells.get("move", ""))) and trait not in stand.traits:
                self._fault(
                    "move", f"{quoted(self.cells['move'])} needs {self.catalogue.traits[trait].name} under Traits."
                )
        if "missile_skill" in line and not stand.missiles:
            self.notes.append(f"{self.place} has no missile weapon, so its Ms is blank and free.")
        elif stand.missiles and "missile_skill" in self.cells and "missile_skill" not in line:
            self.notes.append(f"{self.place} has a missile weapon but no Ms, so it has its race's.")
        return own

    def _compare_points(self, stand: Stand) -> None:
        text, ours = self.cells.get("points", ""), unit_price(stand)
        try:
            theirs = whole(text, "points", "pts") if text else ours
        except ValueError:
            theirs = -1
        if theirs != ours:
            reasons = {ours * stand.design.copies: " for one copy", stand_price(stand): " for the whole unit"}
            self.notes.append(
                f"{self.place} says {quoted(text)[1:-1]} points. Muster makes it {ours:,}{reasons.get(theirs, '')}."
            )


def _size(text: str) -> dict[str, Any]:
    word = re.sub(r" stands?$|[.,]0+$", "", fold(text))
    if word not in SIZES:
        raise ValueError(f"must be 4, 6, 1, or C for a character, not {quoted(text)}.")
    return SIZES[word]


def _category(text: str) -> str:
    if fold(text) not in CATEGORY_NAMES:
        raise ValueError(f"must be Common, Uncommon, Rare or Heroes & Legends, not {quoted(text)}.")
    return CATEGORY_NAMES[fold(text)]
