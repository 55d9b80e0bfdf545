"""The pricing answer, which `manage.py price --json` and `POST /api/price` both give."""

from dataclasses import asdict
from typing import Any

from rules.roster import Card, Roster


def pricing_answer(roster: Roster) -> dict[str, Any]:
    return {
        "name": roster.name,
        "total": roster.total,
        "points_limit": roster.limit,
        "legal": roster.legal,
        **_remarks(roster),
        "house_rules": [f"{rule.label}: {rule.text}" for rule in roster.house_rules],
        "categories": {meter.category: meter.points or 0 for meter in roster.meters},
        **roster.answer,
        "units": [_unit(card) for card in roster.cards],
    }


def _unit(card: Card) -> dict[str, Any]:
    own: dict[str, Any] = {"name": card.name, "category": card.category, "points": card.points, "copies": card.copies}
    own |= {"list": card.source, "departures": list(card.departures)} if card.source else {}
    return {**own, **card.answer, **_remarks(card)}


def _remarks(priced: Roster | Card) -> dict[str, Any]:
    return {"problems": list(map(asdict, priced.problems)), "advice": list(map(asdict, priced.advice))}
