"""A roster as Markdown, in which whatever players typed stays text."""

import re
from collections.abc import Iterator

from rules.engine.messages import Text, joined
from rules.engine.roster import Card, Roster

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s|$)", re.IGNORECASE)


def escaped(text: Text, line_break: str = "  \n") -> str:
    # No backslash stops a mention. A zero-width space does.
    lines = (
        _MARKUP.sub(_escape, line.strip()).replace("@", "@\u200b") for line in str(text).splitlines() if line.strip()
    )
    return line_break.join(lines)


def _escape(found: re.Match[str]) -> str:
    starts_no_list = (
        found[0] in ".)" and found.string[found.start() - 1].isdigit() and not found.string[: found.start()].isdigit()
    )
    return found[0] if starts_no_list else "\\" + found[0]


def roster_markdown(roster: Roster) -> str:
    blocks = [f"# {escaped(roster.name)}", f"{escaped(roster.game)}. **{roster.points_text}.** {roster.verdict}."]
    remarks = [f"- **Problem:** {escaped(problem.message)}" for problem in roster.problems]
    remarks += [f"- **House rule, {str(rule.label).lower()}:** {escaped(rule.text)}" for rule in roster.house_rules]
    remarks += [f"- **{escaped(fact.label)}:** {escaped(fact.text)}" for fact in roster.facts]
    blocks += ["\n".join(remarks), escaped(roster.notes)]
    for meter, cards in roster.sections:
        if cards:
            blocks.append(f"## {escaped(meter.heading)}")
        for card in cards:
            blocks += _card_blocks(card)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _card_blocks(card: Card) -> Iterator[str]:
    yield f"### {escaped(card.title)}"
    yield f"{escaped(card.subtitle)}." + (f" {card.points_text}." if card.priced else "")
    rows = (
        [str(stat.label) for stat in card.stats],
        [":-:"] * len(card.stats),
        [str(stat.text) for stat in card.stats],
    )
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    yield escaped(joined(", ", card.gear))
    lines = [f"- {escaped(detail.label)}: {escaped(detail.text, ' ')}" for detail in card.lines]
    lines += [f"- Notes: {escaped(card.notes, ' ')}"] if card.notes else []
    yield "\n".join(lines + [f"- **Problem:** {escaped(problem.message)}" for problem in card.problems])
