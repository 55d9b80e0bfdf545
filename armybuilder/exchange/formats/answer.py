"""The pricing answer, which `manage.py price --json` and `POST /api/price` both give."""

from typing import Any

from rules.engine.messages import in_english
from rules.engine.roster import Card, Problem, Roster


def pricing_answer(roster: Roster) -> dict[str, Any]:
    return {
        "name": in_english(roster.name),
        "total": roster.total,
        "points_limit": roster.limit,
        "legal": roster.legal,
        **_remarks(roster),
        "house_rules": [f"{in_english(rule.label)}: {in_english(rule.text)}" for rule in roster.house_rules],
        "categories": {meter.category: meter.points or 0 for meter in roster.meters},
        **roster.answer,
        "units": [_unit(card) for card in roster.cards],
    }


def _unit(card: Card) -> dict[str, Any]:
    own: dict[str, Any] = {
        "name": in_english(card.name),
        "category": card.category,
        "points": card.points,
        "copies": card.copies,
    }
    own |= (
        {"list": in_english(card.source), "departures": list(map(in_english, card.departures))} if card.source else {}
    )
    return {**own, **card.answer, **_remarks(card)}


def _remarks(priced: Roster | Card) -> dict[str, Any]:
    return {"problems": list(map(_remark, priced.problems)), "advice": list(map(_remark, priced.advice))}


def _remark(problem: Problem) -> dict[str, str]:
    return {"code": problem.code, "message": in_english(problem.message)}
