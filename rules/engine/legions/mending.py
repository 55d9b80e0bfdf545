"""The smallest changes that bring an army back within its limits."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from rules.engine.legions.army import spending
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import HAND_WEAPON, ArmyDesign, TroopType
from rules.engine.legions.finishing import ATTEMPTS, MOST_MIXES, MOST_POINTS, PROPOSALS, Blocked
from rules.engine.legions.limits import SHARES
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import MANA_PRICE, scroll_name
from rules.engine.legions.stand import build_stand
from rules.engine.legions.upgrades import GEAR, Menu, Upgrade
from rules.engine.packing import Packing
from rules.engine.roster import Roster


class Cut(NamedTuple):
    """A cheaper form of the unit at one `place` in the army. With no `changes` to its fields, it is removed."""

    place: int
    points: int
    words: tuple[str, ...]
    changes: dict[str, object]


def _needs(spent: dict[str, int], limit: int | None) -> tuple[int, dict[str, int]]:
    """The points to cut in all, and each category's excess. Room has to be left for any Common that is lacking."""
    total = sum(spent.values())
    excess = {category: share.excess(spent[category], total, limit) for category, share in SHARES.items()}
    return (0 if limit is None else total + max(0, excess["common"]) - limit), excess


def is_over(spent: dict[str, int], limit: int | None) -> bool:
    in_all, excess = _needs(spent, limit)
    return in_all > 0 or any(points > 0 for category, points in excess.items() if not SHARES[category].is_minimum)


def mend(army: ArmyDesign, roster: Roster, catalogue: Catalogue) -> list[list[Cut]]:
    """The first loses the fewest points that any can. The others lose more, in fewer or other changes."""
    spent = spending(roster.cards)
    mixes = MOST_MIXES // max(len(army.units), 1)
    cuts = [_cuts(army, index, card.points, catalogue, mixes) for index, card in enumerate(roster.cards)]
    found = [[cut] for options in cuts for cut in options.values()] + list(_packed(army, spent, cuts))
    found = sorted((plan for plan in found if _mends(army, spent, plan)), key=lambda plan: (_lost(plan), _count(plan)))
    if not found:
        raise Blocked(_why_not(army, spent))
    simplest = min(found, key=_count)
    fewer = [plan for plan in found if _count(plan) < _count(found[0])]
    plans: list[list[Cut]] = []
    for plan in (found[0], simplest, *fewer[:1], *found):
        if len(plans) < PROPOSALS and not any(_kinds(other) <= _kinds(plan) for other in plans):
            plans.append(plan)
    return sorted(plans, key=_lost)


def _why_not(army: ArmyDesign, spent: dict[str, int]) -> str:
    if (in_all := _needs(spent, army.points_limit)[0]) > MOST_POINTS:
        return f"Muster cuts at most {MOST_POINTS:,} points at a time, and this army has {in_all:,} too many."
    if army.points_limit is None:
        return "The Common minimum blocks it: no cut leaves a quarter of the army Common. Add Common troops."
    return f"The points limit blocks it: no part of this army makes a legal one of {army.points_limit:,}. Raise it."


def _kinds(plan: list[Cut]) -> set[tuple[int, str]]:
    """Without their amounts: a plan that is another with one more mana cut is no alternative."""
    return {(cut.place, words.strip("0123456789 ")) for cut in plan for words in cut.words}


def _lost(plan: list[Cut]) -> int:
    return sum(cut.points for cut in plan)


def _count(plan: list[Cut]) -> int:
    return sum(len(cut.words) for cut in plan)


def _mends(army: ArmyDesign, spent: dict[str, int], plan: list[Cut]) -> bool:
    after = dict(spent)
    for cut in plan:
        after[army.units[cut.place].category] -= cut.points
    short = _needs(after, army.points_limit)[1]["common"] > 0 and after["common"] < spent["common"]
    return any(after.values()) and not short and not is_over(after, army.points_limit)


def _packed(army: ArmyDesign, spent: dict[str, int], cuts: list[dict[int, Cut]]) -> Iterator[list[Cut]]:
    in_all, excess = _needs(spent, army.points_limit)
    ranges = {key: (0, max(0, -n)) if SHARES[key].is_minimum else (max(0, n), spent[key]) for key, n in excess.items()}
    slots = {key: [c for c, unit in zip(cuts, army.units, strict=True) if unit.category == key] for key in SHARES}
    packing = Packing(slots, ranges, min(sum(spent.values()), MOST_POINTS))

    def fill(category: str, points: int) -> Iterator[Cut]:
        options = slots[category]

        def choose(slot: int, left: int, possible: list[int]) -> int:
            # The fewer units that are touched the better: one that settles the rest, or else none if that will do.
            if left in possible and (len(options[slot][left].words) == 1 or 0 not in possible):
                return left
            return 0 if 0 in possible else min(possible, key=lambda n: (len(options[slot][n].words), -n))

        return (options[slot][amount] for slot, amount in packing.fill(category, points, choose))

    for total in islice((n for n in packing.totals(highest_first=False) if n >= in_all), ATTEMPTS):
        shares = packing.split(total, {})
        yield sorted((cut for category in SHARES for cut in fill(category, shares[category])), key=lambda c: c.place)


def _cuts(army: ArmyDesign, index: int, points: int, catalogue: Catalogue, mixes: int) -> dict[int, Cut]:
    """The simplest way to save each number of points on one unit, with no new problem."""
    design = army.units[index]
    pricer, cuts = OptionPricer(build_stand(design, catalogue, army.lift_caps)), dict[int, Cut]()

    def keep(saved: int, words: tuple[str, ...], changes: dict[str, object]) -> None:
        if saved > 0 and (saved not in cuts or len(words) < len(cuts[saved].words)):
            cuts[saved] = Cut(index, saved, words, changes)

    for dropped in range(1, design.copies):
        words = "drop a copy" if dropped == 1 else f"drop {dropped} copies"
        keep(points * dropped, (words,), {"copies": design.copies - dropped})
    keep(points * design.copies, ("remove it",), {})
    if mage := design.mage:
        for less in range(1, min(mage.mana, 60)):
            changes: dict[str, object] = {"mage": mage.model_copy(update={"mana": mage.mana - less})}
            keep(MANA_PRICE * less * design.stands * design.copies, (f"{less} less mana",), changes)
    trims = list(islice(_trims(pricer), mixes))
    pairs = ((first, second) for first, second in combinations(trims, 2) if not first[1].keys() & second[1].keys())
    for mix in islice((*((trim,) for trim in trims), *islice(pairs, mixes)), mixes):
        changes = {field: value for _, part in mix for field, value in part.items()}
        if not (effect := pricer.price_change(**changes)).breaches:
            keep(-effect.per_unit * design.copies, tuple(words for words, _ in mix), changes)
    return cuts


def _trims(pricer: OptionPricer) -> Iterator[tuple[str, dict[str, object]]]:
    """A unit from a list gives up only its upgrades, so that it stays as the list offers it."""
    stand, design = pricer.stand, pricer.stand.design
    troop = design.from_list.troop_type if design.from_list else None
    if design.stands == 6 and (not troop or 4 in troop.allowed_stands):
        yield "4 stands, not 6", {"stands": 4}
    for place, scroll in enumerate(design.scrolls):
        yield f"drop {scroll_name(stand, scroll)}", {"scrolls": design.scrolls[:place] + design.scrolls[place + 1 :]}
    menu = Menu(troop or TroopType(race=design.race), stand.catalogue)
    held = [
        Upgrade(field, key) for field in GEAR for key in dict.fromkeys(getattr(design, field)) if key != HAND_WEAPON
    ]
    held += [Upgrade("mounts", design.mount)] if design.mount else []
    held += [upgrade for upgrade in menu.offers() if upgrade.field == "stats" and menu.has(design, upgrade)]
    for choice in held:
        if not menu.has(menu.troop, choice):
            without = menu.drop(design, choice)
            yield f"drop {menu.label(choice)}", {f: value for f, value in without if value != getattr(design, f)}
