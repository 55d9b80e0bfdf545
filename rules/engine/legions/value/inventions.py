"""The price of an invention that leaves a typical bearer as fair as it was."""

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.entries import Item, MeleeWeapon, Trait
from rules.engine.legions.homebrew.suggesting import Suggestion, suggest
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.stand import build_stand
from rules.engine.legions.value.appraisal import appraise
from rules.engine.legions.value.yardstick import Yardstick
from rules.engine.messages import Message, Text, joined

Invention = Trait | MeleeWeapon | Item

_FOOT = Design(race="human", armour=("light-armour",))
_HERO = Design(race="human", kind="character", armour=("light-armour",), stats={"combat_skill": 6, "attacks": 4})


def suggest_fair_price(entry: Invention, catalogue: Catalogue, yardstick: Yardstick) -> Suggestion:
    """What the odds cannot measure is priced like the nearest printed thing. `catalogue` has the invention."""
    by_the_book = suggest(entry, catalogue)
    if not _can_be_measured(entry):
        return by_the_book
    name, bearer = _typical_bearer(entry)
    try:
        before = appraise(build_stand(bearer, catalogue), yardstick)
        after = appraise(build_stand(_given(bearer, entry), catalogue), yardstick)
    except TooMuchWork:
        return by_the_book
    if after.strength <= before.strength or set(after.not_modelled) - set(before.not_modelled):
        return by_the_book

    times_paid = 1 if isinstance(entry, Item) else bearer.stands
    paid_for_the_rest = after.points - times_paid * (entry.points or 0)
    as_fair = before.points * after.fighting_points / before.fighting_points
    points = max(0, round((as_fair - paid_for_the_rest) / times_paid))
    reason = Message(
        "That price keeps %(bearer)s as fair as before: with it, the fair price goes from %(before)s to %(after)s.",
        bearer=name,
        before=before.fair_points,
        after=after.fair_points,
    )
    if 2 * points < by_the_book.points:
        warning = Message(
            "That is under half of the %(printed)s that printed prices imply, so an opponent may well think it too "
            "cheap. The suggestion goes by the odds of a short fight, and the printed prices do not.",
            printed=by_the_book.points,
        )
        return Suggestion(points, joined(" ", [warning, reason, by_the_book.reason]))
    printed = Message("Going by what is printed, it would be %(printed)s.", printed=by_the_book.points)
    return Suggestion(points, joined(" ", [reason, printed, by_the_book.reason]))


def _can_be_measured(entry: Invention) -> bool:
    """The fixed foes say nothing about a bane of one race, and a bout nothing about magic or being Unsteady."""
    if isinstance(entry, MeleeWeapon):
        return True
    if any(effect.race for effect in entry.effects):
        return False
    if isinstance(entry, Trait):
        return not entry.levels
    return not (entry.against_race or entry.mage_levels or entry.steady)


def _typical_bearer(entry: Invention) -> tuple[Text, Design]:
    is_for_a_hero = isinstance(entry, Item) and entry.kind != "banner"
    bearer = _HERO if is_for_a_hero else _FOOT
    if _helps_shooting(entry):
        name = Message("a human hero with a bow") if is_for_a_hero else Message("a unit of human archers")
        return name, bearer.changed(weapons=(HAND_WEAPON, "bow"))
    return Message("a human hero") if is_for_a_hero else Message("a unit of human foot"), bearer


def _helps_shooting(entry: Invention) -> bool:
    if isinstance(entry, MeleeWeapon):
        return False
    if isinstance(entry, Item) and entry.shooting_to_hit:
        return True
    return any(effect.on == "shooting_to_hit" for effect in entry.effects)


def _given(bearer: Design, entry: Invention) -> Design:
    if isinstance(entry, MeleeWeapon):
        return bearer.changed(weapons=(*bearer.weapons, entry.key))
    if isinstance(entry, Item):
        return bearer.changed(items=(entry.key,))
    return bearer.changed(traits=(entry.key,))
