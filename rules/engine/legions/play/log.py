"""A battle's taps in the server's order, and what has become of each.

A tap is judged when it arrives. One that is skipped stays skipped, or an Undo could bring a forgotten tap to life.
"""

from dataclasses import dataclass
from typing import Literal

from rules.engine.legions.play import victory
from rules.engine.legions.play.actions import Skipped, applied
from rules.engine.legions.play.state import SIDES, BattleState, other_side
from rules.engine.legions.play.taps import Tap

UNDO_REACH = 100  # of the taps that stand, counting back from the last. Those after an undone one are played again.
ONCE_A_TURN = ("fight", "shoot", "cast")


@dataclass(eq=False)
class Entry:
    tap: Tap
    before: BattleState
    status: Literal["standing", "skipped", "undone"] = "standing"
    reason: str = ""  # why it was skipped
    rival: "Entry | None" = None  # the other phone's tap for the same thing, until a player says which to keep


class Log:
    def __init__(self, start: BattleState) -> None:
        self.state = start
        self.entries: list[Entry] = []
        self.by_id: dict[str, Entry] = {}
        self.standing: list[Entry] = []  # those that made `state`, in the order in which they were applied
        self.sealings: list[Tap] = []
        # No Undo changes these two.
        self.has_two_phones = False
        self.figures_are_shown = False

    def add(self, tap: Tap) -> Entry:
        entry = Entry(tap, before=self.state)
        try:
            self._take(entry)
        except Skipped as skipped:
            _skip(entry, str(skipped))
        self.entries.append(entry)
        self.by_id[tap.id] = entry
        if tap.do == "seal":
            self.sealings.append(tap)
        all_have_ended = len(self.state.ended_by) >= (len(SIDES) if self.has_two_phones else 1)
        if all_have_ended and self.state.seals:
            self.figures_are_shown = True
        return entry

    def _take(self, entry: Entry) -> None:
        tap = entry.tap
        if tap.do == "join":
            self.has_two_phones = True
        elif tap.do == "undo":
            self._undo(tap)
        elif tap.do == "keep":
            self._keep(tap)
        else:
            self._check_sealing(tap)
            entry.rival = self._rival_of(tap)
            if entry.rival:
                raise Skipped("twice")
            self._play(entry)

    def _play(self, entry: Entry) -> None:
        entry.before = self.state
        try:
            self.state = applied(self.state, entry.tap)
        except Skipped as skipped:
            _skip(entry, str(skipped))
        else:
            entry.status = "standing"
            entry.reason = ""
            self.standing.append(entry)

    def _take_back(self, entry: Entry) -> None:
        within_reach = self.standing[-UNDO_REACH:]
        if entry not in within_reach:
            raise Skipped("too-far-back")
        later = within_reach[within_reach.index(entry) + 1 :]
        del self.standing[-len(later) - 1 :]
        entry.status = "undone"
        self.state = entry.before
        for each in later:
            self._play(each)

    def _undo(self, tap: Tap) -> None:
        entry = self.by_id.get(tap.target or "")
        if entry is None or entry.status != "standing" or entry.tap.by != tap.by:
            raise Skipped("already")
        self._check_sealing(entry.tap)
        self._take_back(entry)

    def _check_sealing(self, tap: Tap) -> None:
        if tap.do != "seal":
            return
        if self.figures_are_shown:
            raise Skipped("shown")
        if self.has_two_phones and tap.side != tap.by:
            raise Skipped("not-yours")

    # The same fight, shot or spell, entered on both phones

    def _rival_of(self, tap: Tap) -> Entry | None:
        if tap.do not in ONCE_A_TURN or not self.has_two_phones:
            return None
        for entry in self.entries[tap.seen :]:
            other = entry.tap
            is_alike = (other.do, other.turn, other.by) == (tap.do, tap.turn, other_side(tap.by))
            if is_alike and entry.status == "standing" and _actors(other) & _actors(tap):
                return entry
        return None

    def _keep(self, tap: Tap) -> None:
        """Its target is the later of the two. An `amount` of 1 keeps that, and 0 the earlier."""
        later = self.by_id.get(tap.target or "")
        if later is None or later.rival is None:
            raise Skipped("already")
        if tap.amount:
            if later.rival.status == "standing":
                self._take_back(later.rival)
            self._play(later)
        later.rival = None

    # The score

    def may_see_figures(self, tap: Tap, side: int) -> bool:
        """One phone has to hold both sides' figures, to score the battle with no signal. Its page hides them."""
        return self.figures_are_shown or not self.has_two_phones or tap.side == side

    def shown_figures(self, side: int) -> tuple[int, ...]:
        if side not in self.state.seals:
            return ()
        tap = self.by_id[self.state.seals[side]].tap
        return tap.figures if self.figures_are_shown or tap.do == "share" else ()

    def score(self, side: int) -> victory.Score:
        """Sealed figures count only once they are shown, or the score would give them away."""
        return self.state.score(side, self.shown_figures(side))

    def result(self, side: int) -> victory.Result:
        """If the battle ended now."""
        return victory.result(self.score(side).total, self.score(other_side(side)).total)

    @property
    def is_finished(self) -> bool:
        """Ended, and with no figures still to be shown."""
        return self.state.is_over and (self.figures_are_shown or not self.state.seals)


def _skip(entry: Entry, reason: str) -> None:
    entry.status = "skipped"
    entry.reason = reason


def _actors(tap: Tap) -> set[str]:
    return set(tap.pieces if tap.do == "fight" else tap.pieces[:1])
