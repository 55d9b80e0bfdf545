"""A roster in few lines, cut into messages that chat programs accept."""

import re
from collections.abc import Iterator

from armybuilder.exchange.formats.markdown import escaped
from rules.engine.messages import Text, joined
from rules.engine.roster import Card, Roster

MESSAGE_LIMIT = 2_000
_ROOM = MESSAGE_LIMIT - len("\n(9999/9999)")
# A cut never parts an escape from its character, or an @ from the space that disarms it.
_PIECE = re.compile(r"(?:\\.|@\u200b|\S){1,200} ?| ")


def _plain(text: Text) -> str:
    return escaped(text, " / ")


def _length(text: str) -> int:
    """As chat programs count, to whom an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _lines(roster: Roster) -> Iterator[str]:
    yield f"**{_plain(roster.name)}** · {roster.points_text} · {roster.verdict}"
    yield from (f"Problem: {_plain(problem)}" for problem in roster.all_problems)
    yield from (f"{_plain(rule.label)}: {_plain(rule.text)}" for rule in (*roster.house_rules, *roster.facts))
    if roster.notes:
        yield f"Notes: {_plain(roster.notes)}"
    for meter, cards in roster.sections:
        if cards:
            yield f"**{meter.label}**" + ("" if meter.points is None else f" {meter.points:,}")
        yield from map(_unit, cards)


def _unit(card: Card) -> str:
    parts = [
        card.subtitle,
        " ".join(f"{str(stat.label).partition(' (')[0]} {stat.text}" for stat in card.stats),
        joined(", ", card.gear),
    ]
    parts += [f"{detail.label}: {detail.text}" for detail in card.lines] + [card.notes]
    return f"• {_plain(card.title)}{f' ({card.total:,})' * card.priced}: " + " · ".join(
        _plain(part) for part in parts if part
    )


def chat_messages(roster: Roster) -> list[str]:
    messages = [""]
    for line in _lines(roster):
        for piece in [f"\n{line}"] if _length(line) < _ROOM else ["\n", *_PIECE.findall(line)]:
            if _length(messages[-1] + piece) > _ROOM:
                messages.append("")
            messages[-1] += piece
    if len(messages) == 1:
        return [messages[0].strip()]
    return [f"({place}/{len(messages)}) {message.strip()}" for place, message in enumerate(messages, start=1)]
