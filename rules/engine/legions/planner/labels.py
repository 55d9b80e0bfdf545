"""What the planner calls the units that an army has."""

from collections import Counter

from rules.engine.messages import Message, Text
from rules.engine.roster import Roster, in_points


def unit_labels(roster: Roster) -> list[Text]:
    """One for each unit. Units that share a name are numbered in the army's order, and give their points."""
    with_name = Counter(str(card.name) for card in roster.cards)
    so_far = Counter[str]()
    labels = []
    for card in roster.cards:
        name = str(card.name)
        so_far[name] += 1
        numbered = Message(
            "%(unit)s (no. %(number)s, %(points)s)", unit=card.title, number=so_far[name], points=in_points(card.total)
        )
        labels.append(numbered if with_name[name] > 1 else card.title)
    return labels
