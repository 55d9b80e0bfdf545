"""The taps of format 1's page. Some still wait in browsers, and one of its pages may still be open."""

from random import Random, SystemRandom

import pydantic
from django import forms

from armybuilder.battles.forms import tap_refused
from armybuilder.core.forms import ButtonForm
from rules.engine.legions.play.actions import D6
from rules.engine.legions.play.log import Log
from rules.engine.legions.play.state import OWN, SIDES, BattleState
from rules.engine.legions.play.taps import TAP_ID, Tap
from rules.engine.numbers import read_number

_ACTIONS = ("wound", "mana", "broken", "use", "enemy", "next", "draw", "roll", "end", "share", "hold", "undo")


class FigureField(forms.Field):
    """Empty is zero. What is no number stays text, for the Tap to refuse in its own words."""

    def to_python(self, value: str | None) -> int | str | None:
        return read_number(value or "", blank=0)


class FiguresField(forms.Field):
    """Several boxes of one name, each read as a FigureField is."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int | str | None]:
        return [read_number(text, blank=0) for text in value or []]


class OldTapForm(ButtonForm):
    id = forms.RegexField(rf"\A{TAP_ID}\Z")
    do = forms.ChoiceField(choices=[(action, action) for action in _ACTIONS])
    side = FigureField(required=False)
    unit = FigureField(required=False)
    which = FigureField(required=False)
    amount = FigureField(required=False)
    name = forms.CharField(required=False, strip=False)
    figures = FiguresField(required=False)

    def tap(self, log: Log) -> Tap:
        """That page left the cards, the die and what to undo to the server."""
        try:
            tap = Tap.model_validate(self.cleaned_data)
        except pydantic.ValidationError as error:
            raise tap_refused(error) from None
        dice = SystemRandom()
        if tap.do == "undo":
            return tap.changed(target=_last_not_undone(log))
        if tap.do == "share" and not _is_given_after_the_end(tap, log):
            return tap.changed(do="seal")
        if tap.do == "draw" and log.state.turn not in log.state.initiatives:
            return tap.changed(figures=_drawn(log.state, dice))
        if tap.do == "roll" and not tap.amount:
            return tap.changed(amount=dice.choice(D6))
        return tap


def _is_given_after_the_end(tap: Tap, log: Log) -> bool:
    """Such figures count at once. Sealed, the first side's would be shown, and so shut out the second's."""
    return log.state.is_over and not log.has_two_phones and tap.side not in log.state.seals


def _last_not_undone(log: Log) -> str | None:
    """Even one that was skipped, since that is the one which the page took off its screen."""
    undone = {entry.tap.target for entry in log.entries if entry.tap.do == "undo"}
    own_taps = (entry.tap for entry in reversed(log.entries) if entry.tap.by == OWN)
    return next((tap.id for tap in own_taps if tap.do != "undo" and tap.id not in undone), None)


def _drawn(battle: BattleState, dice: Random) -> list[int]:
    cards = [dice.choice(battle.cards_left(side)) for side in SIDES]
    roll_off = dice.sample(D6, 2) if len(set(cards)) == 1 else []  # two that differ, since a tie is rolled again
    return [*cards, *roll_off]
