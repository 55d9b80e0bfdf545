"""A roster in few lines, cut into messages that chat programs accept."""

import re
from collections.abc import Iterator

from armybuilder.exchange.formats.escaping import ZERO_WIDTH_SPACE, escaped
from armybuilder.exchange.formats.text import INVENTIONS, notes_line, problem_line
from rules.engine.messages import Text, figure, joined
from rules.engine.roster import Card, Meter, Roster, Term, labelled
from rules.engine.shipped_notes import as_read

MESSAGE_LIMIT = 2_000
_ROOM = MESSAGE_LIMIT - len("\n(9999/9999)")  # what is left once a message is numbered
# A cut never parts an escape from its character, or an @ from the space that disarms it.
_WORD = re.compile(rf"(?:\\.|@{ZERO_WIDTH_SPACE}|\S){{1,200}} ?| ")


def chat_messages(roster: Roster) -> list[str]:
    """Numbered, if there is more than one."""
    messages = [""]
    for line in _lines(roster):
        for piece in _pieces(str(line)):
            if _length(messages[-1] + piece) > _ROOM:
                messages.append("")
            messages[-1] += piece
    if len(messages) == 1:
        return [messages[0].strip()]
    return [f"({number}/{len(messages)}) {message.strip()}" for number, message in enumerate(messages, start=1)]


def _pieces(line: str) -> list[str]:
    """What must stay together: the whole line, or if no message could hold that, each word."""
    if _length(line) < _ROOM:
        return [f"\n{line}"]
    return ["\n", *_WORD.findall(line)]


def _length(text: str) -> int:
    """As chat programs count, to whom an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _one_line(text: Text) -> str:
    return escaped(text, line_break=" / ")


def _lines(roster: Roster) -> Iterator[Text]:
    yield f"**{_one_line(roster.name)}** · {roster.points_text} · {_one_line(roster.verdict)}"
    for problem in roster.all_problems:
        yield problem_line(_one_line(problem))
    for term in (*roster.house_rules, *roster.facts):
        yield labelled(_one_line(term.label), _one_line(term.text))
    if roster.notes:
        yield notes_line(_one_line(as_read(roster.notes)))
    for meter, cards in roster.sections:
        if cards:
            yield _heading(meter)
        for card in cards:
            yield _unit(card)
    if roster.inventions:
        yield f"**{INVENTIONS}**"
    for term in roster.inventions:
        yield f"• {labelled(_one_line(term.label), _one_line(term.text))}"


def _heading(meter: Meter) -> str:
    if meter.points is None:
        return f"**{meter.label}**"
    return f"**{meter.label}** {figure(meter.points)}"


def _unit(card: Card) -> str:
    title = _one_line(card.title)
    if card.priced:
        title += f" ({figure(card.total)})"
    parts = [
        card.subtitle,
        " ".join(_stat(stat) for stat in card.stats),
        joined(", ", card.gear),
        *(labelled(line.label, line.text) for line in card.lines),
        as_read(card.notes),
    ]
    description = " · ".join(_one_line(part) for part in parts if part)
    return f"• {labelled(title, description)}"


def _stat(stat: Term) -> str:
    """As in "Cs 5 (3)" for the printed "Cs (A)": the figure's own brackets say enough."""
    label = stat.label
    if isinstance(label, str):  # a name as the book prints it, and not words to translate
        label = label.partition(" (")[0]
    return f"{label} {stat.text}"
