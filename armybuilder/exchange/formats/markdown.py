"""A roster as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from armybuilder.exchange.formats.escaping import escaped
from armybuilder.exchange.formats.text import INVENTIONS, notes_line
from rules.engine.messages import Message, Text, joined
from rules.engine.roster import Card, Problem, Roster, Term, labelled
from rules.engine.shipped_notes import as_read

# How each kind of house rule is introduced. Only a translator knows what becomes of a label in mid-sentence.
_HOUSE_RULE_LABELS: dict[Text, Message] = {
    Message("Extras"): Message("House rule, extras"),
    Message("Custom entries"): Message("House rule, custom entries"),
    Message("Custom entries: faction"): Message("House rule, custom entries: faction"),
    Message("Player's own inventions"): Message("House rule, player's own inventions"),
    Message("Changed"): Message("House rule, changed"),
    Message("Changed: faction"): Message("House rule, changed: faction"),
    Message("Changed from the book"): Message("House rule, changed from the book"),
    Message("Suggested item prices"): Message("House rule, suggested item prices"),
    Message("Lifted caps"): Message("House rule, lifted caps"),
    Message("Rule pack"): Message("House rule, rule pack"),
}


def roster_markdown(roster: Roster) -> str:
    return "\n\n".join(block for block in _blocks(roster) if block) + "\n"


def _blocks(roster: Roster) -> Iterator[str]:
    yield f"# {escaped(roster.name)}"
    yield f"{escaped(roster.game)}. **{roster.points_text}.** {escaped(roster.verdict)}."
    yield _bullets(_army_items(roster))
    yield escaped(as_read(roster.notes))
    for meter, cards in roster.sections:
        if cards:
            yield f"## {escaped(meter.heading)}"
        for card in cards:
            yield from _unit_blocks(card)
    if roster.inventions:
        yield f"## {escaped(INVENTIONS)}"
        yield _bullets(f"**{escaped(term.label)}:** {escaped(term.text, line_break=' ')}" for term in roster.inventions)


def _army_items(roster: Roster) -> Iterator[str]:
    for problem in roster.problems:
        yield _problem(problem)
    for rule in roster.house_rules:
        yield _with_bold_label(_house_rule_label(rule.label), rule.text)
    for fact in roster.facts:
        yield _with_bold_label(fact.label, fact.text)


def _house_rule_label(kind: Text) -> Message:
    return _HOUSE_RULE_LABELS.get(kind, Message("House rule, %(kind)s", kind=kind))


def _unit_blocks(card: Card) -> Iterator[str]:
    yield f"### {escaped(card.title)}"
    if card.priced:
        yield f"{escaped(card.subtitle)}. {card.points_text}."
    else:
        yield f"{escaped(card.subtitle)}."
    yield _stat_table(card.stats)
    yield escaped(joined(", ", card.gear))
    yield _bullets(_unit_items(card))


def _unit_items(card: Card) -> Iterator[str]:
    for line in card.lines:
        yield str(labelled(escaped(line.label), escaped(line.text, line_break=" ")))
    if card.notes:
        yield str(notes_line(escaped(as_read(card.notes), line_break=" ")))
    for problem in card.problems:
        yield _problem(problem)


def _problem(problem: Problem) -> str:
    return _with_bold_label(Message("Problem"), problem.message)


def _with_bold_label(label: Text, text: Text) -> str:
    return f"**{escaped(label)}:** {escaped(text)}"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _stat_table(stats: Sequence[Term]) -> str:
    labels = [str(stat.label) for stat in stats]
    centred = [":-:" for _stat in stats]
    figures = [str(stat.text) for stat in stats]
    return "\n".join(f"| {' | '.join(row)} |" for row in (labels, centred, figures))
