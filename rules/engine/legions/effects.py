"""What a trait or an item does to the dice, as a player chooses it from menus. Its rule's text is written from this."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from rules.engine.documents import UNWRITTEN_IF_BLANK, Document, InvalidValue, Name, between
from rules.engine.messages import Message, Text
from rules.engine.text import signed

MAX_EFFECTS = 6
MAX_AMOUNT = 3  # either way

On = Literal["to_hit", "to_wound", "attacks", "enemy_to_hit", "shooting_to_hit", "shot_at", "leadership"]
When = Literal["always", "charging", "charged", "against"]

IN_SHOOTING = ("shooting_to_hit", "shot_at")
AGAINST_THE_ENEMY = ("enemy_to_hit", "shot_at")  # so less is better

ON_LABELS = {
    "to_hit": Message("Hitting in melee"),
    "to_wound": Message("Wounding in melee"),
    "attacks": Message("Attacks a stand"),
    "enemy_to_hit": Message("Being hit in melee"),
    "shooting_to_hit": Message("Hitting with shots"),
    "shot_at": Message("Being hit by shots"),
    "leadership": Message("T&L in break tests"),
}
WHEN_LABELS = {
    "always": Message("Always"),
    "charging": Message("When it charges"),
    "charged": Message("When it is charged"),
    "against": Message("Against a race"),
}

_WHAT = {
    "to_hit": Message("%(amount)s to hit in melee"),
    "to_wound": Message("%(amount)s to wound in melee"),
    "attacks": Message("%(amount)s to the attacks of each fighting stand"),
    "enemy_to_hit": Message("%(amount)s to the enemy's rolls to hit it in melee"),
    "shooting_to_hit": Message("%(amount)s to hit when shooting"),
    "shot_at": Message("%(amount)s to shots at it"),
    "leadership": Message("%(amount)s T&L in break tests"),
}
_WHEN = {
    "always": Message("%(effect)s."),
    "charging": Message("%(effect)s, in the turn it charges."),
    "charged": Message("%(effect)s, in the turn it is charged."),
    "against": Message("%(effect)s, against any %(race)s."),
}


class Effect(Document):
    on: On
    amount: Annotated[int, between(-MAX_AMOUNT, MAX_AMOUNT)]
    when: When = "always"
    race: Annotated[Name, UNWRITTEN_IF_BLANK, Field(validate_default=True)] = ""  # by name: the site need not know it

    @field_validator("race")
    @classmethod
    def _goes_with_against(cls, race: str, info: ValidationInfo) -> str:
        when = info.data.get("when")
        if when == "against" and not race:
            raise InvalidValue(Message("is missing"), Message("Name the race that it works against."))
        if when not in ("against", None) and race:
            raise ValueError(Message('goes only with "when": "against"'))
        return race

    @property
    def benefit(self) -> int:
        """Below 0 for a drawback."""
        return -self.amount if self.on in AGAINST_THE_ENEMY else self.amount

    @property
    def rule(self) -> Text:
        effect = _WHAT[self.on].with_values(amount=signed(self.amount))
        return _WHEN[self.when].with_values(effect=effect, race=self.race)


Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)]
