"""The pricing answer, which `muster price --json` and `POST /api/price` both give. It is always in English."""

from collections.abc import Iterable

from rules.engine.messages import in_english
from rules.engine.roster import Card, Problem, Roster, labelled


def pricing_answer(roster: Roster) -> dict[str, object]:
    return {
        "name": in_english(roster.name),
        "total": roster.total,
        "points_limit": roster.limit,
        "legal": roster.legal,
        "problems": _coded(roster.problems),
        "advice": _coded(roster.advice),
        "house_rules": [in_english(labelled(rule.label, rule.text)) for rule in roster.house_rules],
        "categories": {meter.category: meter.points or 0 for meter in roster.meters},
        **roster.answer,
        "units": [_unit(card) for card in roster.cards],
    }


def _unit(card: Card) -> dict[str, object]:
    return {
        "name": in_english(card.name),
        "category": card.category,
        "points": card.points,
        "copies": card.copies,
        **card.answer,
        "problems": _coded(card.problems),
        "advice": _coded(card.advice),
    }


def _coded(problems: Iterable[Problem]) -> list[dict[str, str]]:
    return [{"code": problem.code, "message": in_english(problem.message)} for problem in problems]
