"""A roster as plain text."""

from collections.abc import Iterator
from textwrap import indent

from rules.engine.messages import joined
from rules.engine.roster import Card, Roster


def roster_text(roster: Roster) -> str:
    lines = [str(roster.name), f"{roster.game}. {roster.points_text}. {roster.verdict}."]
    lines += [f"Problem: {problem.message}" for problem in roster.problems]
    lines += [f"House rule. {rule.label}: {rule.text}" for rule in roster.house_rules]
    lines += [f"{fact.label}: {fact.text}" for fact in roster.facts]
    if roster.notes:
        lines += ["", roster.notes]
    for meter, cards in roster.sections:
        if cards:
            lines += ["", str(meter.heading).replace(str(meter.label), str(meter.label).upper(), 1)]
        for card in cards:
            lines += [
                "",
                f"{card.title}: {card.points_text}".removesuffix(": "),
                indent("\n".join(_card_lines(card)), "  "),
            ]
    return "\n".join(lines) + "\n"


def _card_lines(card: Card) -> Iterator[str]:
    yield str(card.subtitle)
    widths = [max(len(str(stat.label)), len(str(stat.text))) for stat in card.stats]
    for cells in ([str(stat.label) for stat in card.stats], [str(stat.text) for stat in card.stats]):
        yield "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip()
    yield from [str(joined(", ", card.gear))] * bool(card.gear)
    yield from (f"{detail.label}: {detail.text}" for detail in card.lines)
    if card.notes:
        yield f"Notes: {card.notes}"
    yield from (f"Problem: {problem.message}" for problem in card.problems)
    yield from (f"Advice: {advice.message}" for advice in card.advice)
