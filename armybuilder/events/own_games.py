"""A game as one of its players sees it."""

from dataclasses import dataclass
from typing import Self

from armybuilder.events.overview import Game, Player
from armybuilder.events.services.playing import has_play, why_not_playable
from armybuilder.models import Entrant, Event
from rules.engine.events.documents import Scores
from rules.engine.messages import Message, Text


@dataclass(frozen=True)
class OwnGame:
    game: Game
    side: int
    has_play: bool
    why_not_playable: Text

    @classmethod
    def of(cls, game: Game, entrant: Entrant, event: Event) -> Self:
        side = 0 if game.first.slug == entrant.slug else 1
        both_have_armies = all(player.handed_in for player in game.players)
        return cls(game, side, has_play(event), why_not_playable(event, both_have_armies))

    @property
    def opponent(self) -> Player | None:
        return self.game.first if self.side else self.game.second

    @property
    def is_playable(self) -> bool:
        return not self.game.is_finished and not self.why_not_playable

    @property
    def opponents_report(self) -> Scores | None:
        """In the game's own order, for confirming."""
        return self.game.reports[1 - self.side]

    # The rest have this player's score first.

    @property
    def scores(self) -> Scores | None:
        return self._own_first(self.game.scores)

    @property
    def own_word(self) -> Scores | None:
        return self._own_first(self.game.reports[self.side])

    @property
    def opponents_word(self) -> Scores | None:
        return self._own_first(self.opponents_report)

    def _own_first(self, scores: Scores | None) -> Scores | None:
        return scores and (scores[self.side], scores[1 - self.side])

    @property
    def outcome(self) -> Text:
        """By the settled scores, or else by those that wait for this player."""
        scores = self.scores or self.opponents_word or self.own_word
        if scores is None:
            return ""
        own, opponents = scores
        if own == opponents:
            return Message("A draw")
        return Message("You won") if own > opponents else Message("You lost")
