"""The receipt of an army's last write. Its old prices serve only to tell the owner that the rules changed."""

from typing import Any

from armybuilder.loading import Loaded
from rules.roster import Card
from rules.text import signed

FORMAT = 1
MOST_NAMED = 6


def receipt_for(loaded: Loaded, unseen: str = "") -> dict[str, Any]:
    """`unseen` is a change of rules that this very write would otherwise hide."""
    return {
        "format": FORMAT,
        "revision": loaded.revision,
        "total": loaded.roster.total,
        "legal": loaded.roster.legal,
        "units": {str(unit.pk): _line(card) for unit, card in zip(loaded.units, loaded.roster.cards, strict=True)},
        "unseen": unseen,
    }


def _line(card: Card) -> list[Any]:
    return [card.points, card.answer.get("points_per_stand"), sorted(problem.code for problem in card.problems)]


def rules_change(loaded: Loaded, verb: str = "is now") -> str:
    """How today's prices and legality differ from the receipt's, if they do."""
    receipt, roster = loaded.army.receipt, loaded.roster
    changes = [
        change
        for unit, card in zip(loaded.units, roster.cards, strict=True)
        if (change := _unit_change(card, receipt["units"].get(str(unit.pk), _line(card))))
    ]
    parts = list(dict.fromkeys(changes))
    if len(parts) > MOST_NAMED:
        parts[MOST_NAMED:] = [f"and {len(parts) - MOST_NAMED} more"]
    if receipt["total"] != roster.total and not roster.tally:
        parts.insert(0, f"{receipt['total']:,} {verb} {roster.total:,}")
    if receipt["legal"] != roster.legal:
        parts.append(f"the {loaded.game.noun} {verb} {'legal' if roster.legal else 'illegal'}")
    return "; ".join(parts)


def _unit_change(card: Card, before: list[Any]) -> str:
    (old_points, old_per_stand, old_problems), (points, per_stand, problems) = before, _line(card)
    parts = []
    for_stands = (per_stand - old_per_stand) * card.pieces if per_stand is not None else 0
    if for_stands:
        parts.append(f"{signed(per_stand - old_per_stand)} a stand")
    if rest := points - old_points - for_stands:
        parts.append(f"{signed(rest)} a unit")
    if problems != old_problems:
        parts.append("has a new problem" if set(problems) - set(old_problems) else "has lost a problem")
    return f"{card.name} {' and '.join(parts)}" if parts else ""


def rules_notice(loaded: Loaded) -> str:
    if change := rules_change(loaded):
        return f"The rules changed: {change}."
    unseen = loaded.army.receipt["unseen"]
    return f"Before your last edit the rules changed: {unseen}." if unseen else ""
