"""The rules of a pack that depend on the whole army: its dearest unit, and how many units are alike."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.engine.legions.stand import Stand
from rules.engine.messages import Message, Text, all_of, alphabetical, joined, plural
from rules.engine.packs import RulePack
from rules.engine.roster import Card, Problem

UNIT_SHARE = "unit-share"
MAX_COPIES = "max-copies"

Likeness = tuple[object, ...]


def dearest_allowed(pack: RulePack | None, whole: int | None) -> int | None:
    """The most that one copy can cost. `whole` is what the shares are of. Prices are whole, so this is exact."""
    if pack is None or pack.max_unit_share is None or whole is None:
        return None
    return whole * pack.max_unit_share // 100


def unit_share_problem(points: int, pack: RulePack, limit: int | None, total: int) -> Problem | None:
    most = dearest_allowed(pack, total if limit is None else limit)
    if most is None or pack.max_unit_share is None or points <= most:
        return None
    if limit is None:
        message = Message(
            "%(pack)s allows a unit %(percent)s%% of the points spent, which is now %(most)s. "
            "Trim it, or add other units."
        )
    else:
        message = plural(
            "%(pack)s allows a unit %(most)s points (%(percent)s%% of the limit). Trim it by %(count)s point.",
            "%(pack)s allows a unit %(most)s points (%(percent)s%% of the limit). Trim it by %(count)s points.",
            points - most,
        )
    return Problem(UNIT_SHARE, message.with_values(pack=pack.title, percent=pack.max_unit_share, most=most))


def with_unit_shares(cards: Sequence[Card], pack: RulePack, limit: int | None) -> tuple[Card, ...]:
    """A card is cached without regard to other units, so it gets this problem here, in place of any that it had."""
    total = sum(card.total for card in cards)
    checked = []
    for card in cards:
        problems = tuple(problem for problem in card.problems if problem.code != UNIT_SHARE)
        if too_dear := unit_share_problem(card.points, pack, limit, total):
            problems += (too_dear,)
        checked.append(card if problems == card.problems else replace(card, problems=problems))
    return tuple(checked)


def likeness(stand: Stand) -> Likeness:
    """The same for units that are alike. Their names, sizes, magic and items do not tell them apart."""
    design = stand.design
    return (
        design.race,
        design.mount,
        design.kind,
        frozenset(stand.line.items()),
        frozenset(design.armour),
        frozenset(design.weapons),
        frozenset(grade.key for grade in stand.traits.values()),
    )


def copies_problems(stands: Iterable[Stand], pack: RulePack) -> tuple[Problem, ...]:
    """One problem for all the groups that are too large."""
    most = pack.max_copies
    if most is None:
        return ()
    groups: dict[Likeness, list[Stand]] = defaultdict(list)
    for stand in stands:
        groups[likeness(stand)].append(stand)

    sentences: list[Text] = []
    for group in groups.values():
        count = sum(stand.design.copies for stand in group)
        if count > most:
            names = all_of(alphabetical({stand.name for stand in group}))
            wording = Message("The army has %(has)s like %(names)s: remove or change %(spare)s.")
            sentences.append(wording.with_values(has=count, names=names, spare=count - most))
    if not sentences:
        return ()
    return (Problem(MAX_COPIES, joined(" ", [most_alike_sentence(pack, most), *sentences])),)


def most_alike_sentence(pack: RulePack, most: int) -> Message:
    if most == 1:
        return Message("%(pack)s allows no two units alike.", pack=pack.title)
    return plural(
        "%(pack)s allows %(count)s unit alike.", "%(pack)s allows %(count)s units alike.", most, pack=pack.title
    )
