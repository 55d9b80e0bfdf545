"""Reads the stat cells. They hold the line as printed, with mount and armour, so own values are worked back."""

import re

from armybuilder.exchange.spreadsheet.cells import whole_number
from armybuilder.exchange.spreadsheet.columns import PAIRS
from armybuilder.exchange.spreadsheet.row import Row
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import MISSILE_STATS, STATS, Line
from rules.engine.messages import Message, all_of
from rules.engine.text import BLANKS, fold, quoted

# What can follow a figure.
UNITS = {"move": ('"', "”", "''", "′′", "inches", "in"), "missile_skill": ("+",)}
NO_SHOOTING = {*BLANKS, "special"}  # the book prints "Special" for a war machine

_SKILL_WITH_ATTACKS = re.compile(r"(?P<skill>[^()]*)\((?P<attacks>[^()]*)\)")
# The second move that a trait gives, as in "6 (12 F)".
_OTHER_MOVES = {"flying": re.compile(r"\(12\W{0,2}f\)"), "aquatic": re.compile(r"\(6\W{0,2}a\)")}


def printed_line(row: Row) -> Line:
    """The figures that the row gives. A cell that cannot be read leaves a fault on the row."""
    line = {}
    for key, text in _stat_texts(row).items():
        if not text or (key in MISSILE_STATS and text in NO_SHOOTING):
            continue
        if text in BLANKS:
            cause = Message("%(cell)s could mean 0 or the race's own. Write 0, or leave it empty.", cell=quoted(text))
            row.add_fault(key, cause)
        else:
            with row.reading(key):
                line[key] = whole_number(text, UNITS.get(key, ()))
    return line


def _stat_texts(row: Row) -> dict[str, str]:
    """One text for each stat: "5 (3)" is parted into a skill and its attacks, and a second move is dropped."""
    texts = {key: fold(row.cell(key)) for key in STATS}
    for skill, attacks in PAIRS.items():
        if pair := _SKILL_WITH_ATTACKS.fullmatch(texts[skill]):
            if texts[attacks] not in ("", pair["attacks"].strip()):
                cause = Message(
                    "is %(here)s here, but %(there)s beside its skill.",
                    here=quoted(texts[attacks]),
                    there=quoted(pair["attacks"]),
                )
                row.add_fault(attacks, cause)
            texts[skill] = pair["skill"].strip()
            texts[attacks] = pair["attacks"].strip()
    for other_move in _OTHER_MOVES.values():
        texts["move"] = other_move.sub("", texts["move"]).strip()
    return texts


def own_values(row: Row, line: Line, stand: Stand) -> dict[str, int]:
    """What the stand, which so far has its race's values, needs of its own to print this line."""
    own = {}
    for key, printed in line.items():
        if printed == stand.line.get(key, stand.race.line[key]):
            continue
        stat = STATS[key]
        bonus = stand.bonuses.get(key, 0)
        if printed > stat.cap and not stand.lift_caps:
            own[key] = printed  # a bonus cannot carry a stat past its cap, so this is all the player's own
        elif bonus and printed - bonus < stat.lowest:
            cause = Message(
                "%(figure)s is impossible with %(gear)s, worth +%(bonus)s. Give the final figure.",
                figure=str(printed),
                gear=all_of(_gear_that_raises(key, stand)),
                bonus=bonus,
            )
            row.add_fault(key, cause)
        else:
            own[key] = printed - bonus
    return own


def _gear_that_raises(key: str, stand: Stand) -> list[str]:
    names = []
    if key == "protection":
        names += [piece.name for piece in stand.armour]
        names += [item.name for item in stand.items if item.protection]
    if stand.mount and key in stand.mount.bonuses:
        names.append(stand.mount.name)
    return names


def check_other_moves(row: Row, stand: Stand) -> None:
    for trait, other_move in _OTHER_MOVES.items():
        if other_move.search(fold(row.cell("move"))) and trait not in stand.traits:
            cause = Message(
                "%(cell)s needs %(trait)s under Traits.",
                cell=quoted(row.cell("move")),
                trait=stand.catalogue.traits[trait].name,
            )
            row.add_fault("move", cause)


def check_missile_skill(row: Row, line: Line, stand: Stand) -> None:
    has_figure = "missile_skill" in line
    if has_figure and not stand.missiles:
        row.notes.append(Message("%(row)s has no missile weapon, so its Ms is blank and free.", row=row.place))
    elif stand.missiles and row.cell("missile_skill") and not has_figure:
        row.notes.append(Message("%(row)s has a missile weapon but no Ms, so it has its race's.", row=row.place))
