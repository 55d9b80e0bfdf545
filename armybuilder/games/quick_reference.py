"""What a game's one page of reminders for the table is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.messages import Text
from rules.engine.roster import Term


@dataclass(frozen=True)
class Panel:
    """One topic. Its parts are shown in this order, and it needs only some."""

    title: Text
    source: Text  # its place in the book
    lead: Text = ""
    steps: Sequence[Term] = ()  # numbered
    figures: Sequence[Term] = ()  # each a case, and its score, modifier or distance
    rules: Sequence[Term] = ()


@dataclass(frozen=True)
class QuickReference:
    game: str  # its title
    panels: Sequence[Panel]
    credit: Text
