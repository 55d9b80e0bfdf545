"""A price for what the book has no formula for. Its advice is to price a thing like the nearest printed one (p. 29)."""

import re
from collections.abc import Iterable
from dataclasses import fields
from typing import NamedTuple

from rules.engine.legions.catalogue import Catalogue, book
from rules.engine.legions.effects import Effect
from rules.engine.legions.entries import Grade, Item, MeleeWeapon, Trait
from rules.engine.messages import Message, Text, joined

STANDS_UNDER_A_BANNER = 4

# For each effect, the printed trait or weapon that is most like one step of it.
_NEAREST = {
    "to_hit": "shock:1",
    "to_wound": "lance",
    "attacks": "trample:1",
    "enemy_to_hit": "steadfast",
    "shooting_to_hit": "shock:1",
    "shot_at": "steadfast",
    "leadership": "fearless",
}
_IN_EVERY_ROUND = ("to_hit", "to_wound", "attacks", "enemy_to_hit")  # their printed ones work only in a charge
_NEAREST_WEAPONS = {
    "attacks": "dual-weapons",
    "to_wound": "great-weapon",
    "charging_to_wound": "lance",
    "braces": "spear",
}
_SCORE = re.compile(r"(?<![\w+])([2-6]\+)")


class Suggestion(NamedTuple):
    points: int
    reason: Text


def suggest(entry: Trait | MeleeWeapon | Item, catalogue: Catalogue) -> Suggestion:
    if isinstance(entry, MeleeWeapon):
        return _sum(_for_weapon(entry)) or _like(book().melee_weapons["hand-weapon"])
    if isinstance(entry, Item):
        return _for_item(entry)
    included = [_like(catalogue.grades[key]) for key in entry.includes]
    return _sum([*map(_for_effect, entry.effects), *included]) or _for_words(entry.summary)


def _sum(parts: Iterable[Suggestion]) -> Suggestion | None:
    parts = list(parts)
    if not parts:
        return None
    return Suggestion(sum(part.points for part in parts), joined(" ", dict.fromkeys(part.reason for part in parts)))


def _like(printed: Grade | MeleeWeapon, times: int = 1) -> Suggestion:
    points = printed.points or 0
    rule = printed.trait.description if isinstance(printed, Grade) else printed.description
    reason = Message("%(name)s costs %(points)s: %(rule)s", name=printed.name, points=points, rule=rule)
    return Suggestion(points * times, reason)


def _for_weapon(weapon: MeleeWeapon) -> list[Suggestion]:
    figures = ((key, int(getattr(weapon, field))) for field, key in _NEAREST_WEAPONS.items())
    return [_like(book().melee_weapons[key], times) for key, times in figures if times]


def _for_effect(effect: Effect) -> Suggestion:
    if effect.benefit <= 0:
        return Suggestion(0, Message("A drawback costs 0, and never less (p. 29)."))
    key = _NEAREST[effect.on]
    nearest = _like(book().grades.get(key) or book().melee_weapons[key], times=effect.benefit)
    if effect.when == "always" and effect.on in _IN_EVERY_ROUND:
        doubled = Message("One that always works counts double.")
        return Suggestion(2 * nearest.points, joined(" ", [nearest.reason, doubled]))
    return nearest


def _for_words(summary: str) -> Suggestion:
    """For a trait that is only its author's words. If they name a score, such as 5+, the book prices that."""
    score = _SCORE.search(summary)
    if score:
        points = book().grades[f"regeneration:{score[1]}"].points
        reason = Message("The book charges %(points)s for a trait that works on %(score)s (p. 29).")
        return Suggestion(points, reason.with_values(points=points, score=score[1]))
    usual = _like(book().grades["drilled"])
    return usual._replace(reason=joined(" ", [usual.reason, Message("A pure drawback costs 0 (p. 29).")]))


def _for_item(item: Item) -> Suggestion:
    """Its effects as a trait's would be, and its other figures as those of the most alike item of its kind."""
    figures = [
        field for field in fields(Item) if field.compare and field.name not in ("key", "kind", "points", "effects")
    ]

    def differences(other: Item) -> tuple[int, int]:
        return sum(getattr(other, field.name) != getattr(item, field.name) for field in figures), other.points

    parts = [_for_effect(effect) for effect in item.effects]
    if parts and item.kind == "banner":
        for_the_others = (STANDS_UNDER_A_BANNER - 1) * sum(part.points for part in parts)
        parts.append(Suggestion(for_the_others, Message("A banner does that for four stands.")))
    if not parts or any(getattr(item, field.name) != field.default for field in figures):
        nearest = min((other for other in book().items.values() if other.kind == item.kind), key=differences)
        reason = Message("The nearest printed item is %(name)s, which we price at %(points)s.")
        parts.append(Suggestion(nearest.points, reason.with_values(name=nearest.name, points=nearest.points)))
    suggestion = _sum(parts)
    assert suggestion
    return suggestion
