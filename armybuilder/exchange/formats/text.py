"""A roster as plain text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import indent

from rules.engine.messages import Message, Text, joined
from rules.engine.roster import Card, Meter, Roster, Term, labelled
from rules.engine.shipped_notes import as_read

INVENTIONS = Message("Inventions: a player's own, and not in the rulebook")


def roster_text(roster: Roster) -> str:
    paragraphs = [_paragraph(_opening_lines(roster))]
    if roster.notes:
        paragraphs.append(str(as_read(roster.notes)))
    for meter, cards in roster.sections:
        if cards:
            paragraphs.append(_heading(meter))
            paragraphs += [_unit(card) for card in cards]
    if roster.inventions:
        paragraphs.append(str(INVENTIONS).upper())
        paragraphs.append(_paragraph(labelled(term.label, term.text) for term in roster.inventions))
    return "\n\n".join(paragraphs) + "\n"


def problem_line(problem: Text) -> Message:
    return Message("Problem: %(problem)s", problem=problem)


def notes_line(notes: Text) -> Message:
    return Message("Notes: %(notes)s", notes=notes)


def _paragraph(lines: Iterable[Text]) -> str:
    return "\n".join(str(line) for line in lines)


def _opening_lines(roster: Roster) -> Iterator[Text]:
    yield roster.name
    yield Message(
        "%(game)s. %(points)s. %(verdict)s.", game=roster.game, points=roster.points_text, verdict=roster.verdict
    )
    for problem in roster.problems:
        yield problem_line(problem.message)
    for rule in roster.house_rules:
        yield Message("House rule. %(kind)s: %(rule)s", kind=rule.label, rule=rule.text)
    for fact in roster.facts:
        yield labelled(fact.label, fact.text)


def _heading(meter: Meter) -> str:
    """Plain text has no bold, so the category is set in capitals."""
    in_capitals = replace(meter, label=str(meter.label).upper())
    return str(in_capitals.heading)


def _unit(card: Card) -> str:
    title = labelled(card.title, card.points_text) if card.priced else card.title
    body = indent(_paragraph(_unit_lines(card)), "  ")
    return f"{title}\n{body}"


def _unit_lines(card: Card) -> Iterator[Text]:
    yield card.subtitle
    yield from _stat_table(card.stats)
    if card.gear:
        yield joined(", ", card.gear)
    for line in card.lines:
        yield labelled(line.label, line.text)
    if card.notes:
        yield notes_line(as_read(card.notes))
    for problem in card.problems:
        yield problem_line(problem.message)
    for advice in card.advice:
        yield Message("Advice: %(advice)s", advice=advice.message)


def _stat_table(stats: Iterable[Term]) -> list[str]:
    """Two lines, with each figure under its label."""
    labels = []
    figures = []
    for stat in stats:
        label, figure = str(stat.label), str(stat.text)
        width = max(len(label), len(figure))
        labels.append(label.ljust(width))
        figures.append(figure.ljust(width))
    return ["  ".join(labels).rstrip(), "  ".join(figures).rstrip()]
