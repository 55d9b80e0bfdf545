"""Why no legal army can be made: the rule that blocks it, and what would free it."""

from collections.abc import Iterable, Sequence

from rules.engine.figures import Need, needs_of, troop_type_of
from rules.engine.legions.design import Design
from rules.engine.legions.limits import Limits
from rules.engine.legions.pack_limits import most_alike_sentence
from rules.engine.legions.planner.brief import Brief, slack
from rules.engine.legions.planner.model import Model, Rule
from rules.engine.legions.planner.solver import Row, Solver
from rules.engine.legions.planner.variants import Variant
from rules.engine.messages import Message, Text, all_of, joined, plural

OUT_OF_TIME = Message("Muster ran out of time before it found a legal army. Try a smaller book, or a lower limit.")

_PLAYERS_OWN = (Rule.COPIES, Rule.FIGURES, Rule.LOCKS)
_OF_THE_GAME = tuple(rule for rule in Rule if rule not in _PLAYERS_OWN)
# What can hold a legal army below its limit, with the hardest to change first.
_ON_NUMBERS = (Rule.ALIKE, Rule.BOOK_LIMITS, Rule.FIGURES, Rule.LOCKS, Rule.COPIES)


def why_blocked(brief: Brief, variants: Sequence[Variant], solver: Solver) -> Text:
    if not variants:
        return _why_no_unit_will_do(brief)
    broken = _fewest_to_waive(brief, variants, solver, firmest_first=(*_PLAYERS_OWN, *_OF_THE_GAME))
    to_lift = _fewest_to_waive(brief, variants, solver, firmest_first=(*_OF_THE_GAME, *_PLAYERS_OWN))
    if solver.stopped_early or not to_lift:
        return OUT_OF_TIME
    reasons = [_reason(rule, brief) for rule in broken]
    return joined(" ", [*reasons, _ways_out(to_lift, brief), ruled_out(brief, variants)])


def why_short(brief: Brief, variants: Sequence[Variant], solver: Solver, reached: int) -> Text:
    """The rules that hold an army to `reached` points, which is short of its limit, and what would free it."""
    limit = brief.army.limit_in_force or 0
    finished = limit - slack(limit)
    for least in (finished, min(finished, reached + slack(limit) + 1)):
        if not _can_reach(least, brief, variants, solver, waived=_ON_NUMBERS):
            continue
        rules = _fewest_to_waive(brief, variants, solver, firmest_first=_ON_NUMBERS, least=least)
        if not rules:
            return ""  # the search for the fullest army settled for a little less
        caveat = Message("That would add points, though not enough to fill the limit.") if least < finished else ""
        return joined(" ", [*(_reason(rule, brief) for rule in rules), _ways_out(rules, brief), caveat])
    return "" if solver.stopped_early else Message("Other troops would free it: choose another book.")


def locked_without_figures(brief: Brief) -> Text:
    """Blank unless the locked units alone need more figures than the player has."""
    if brief.stock is None:
        return ""
    locked = [brief.army.units[place] for place in sorted(brief.locked)]
    shortages = [_shortage(need, locked) for need in needs_of(locked, brief.stock) if need.to_buy]
    if not shortages:
        return ""
    way_out = Message("Unlock them, record more figures, or untick Only my figures.")
    return joined(" ", [Message("Your locks and your figures block it."), *shortages, way_out])


def _shortage(need: Need, locked: Sequence[Design]) -> Text:
    names = dict.fromkeys(unit.name or need.name for unit in locked if troop_type_of(unit) == need.troop_type)
    wording = plural(
        "Locked, and %(count)s figure short: %(names)s (you own %(owned)s of %(needed)s).",
        "Locked, and %(count)s figures short: %(names)s (you own %(owned)s of %(needed)s).",
        need.to_buy,
    )
    return wording.with_values(names=all_of(names), owned=need.owned, needed=need.needed)


def _fewest_to_waive(
    brief: Brief, variants: Sequence[Variant], solver: Solver, firmest_first: Iterable[Rule], least: int = 0
) -> list[Rule]:
    """Waives all these rules, and then puts back each that still leaves an army of at least so many points."""
    in_force = Model(brief, variants).rules
    rules = [rule for rule in firmest_first if rule in in_force]
    waived = rules
    for rule in rules:
        others = [other for other in waived if other != rule]
        if _can_reach(least, brief, variants, solver, waived=others):
            waived = others
    return waived


def _can_reach(least: int, brief: Brief, variants: Sequence[Variant], solver: Solver, waived: Sequence[Rule]) -> bool:
    model = Model(brief, variants, waived)
    model.require(Row(model.points(), least=least))
    return bool(model.cheapest(solver, costs={}))


def _why_no_unit_will_do(brief: Brief) -> Text:
    pack = brief.army.rule_pack
    if pack is None:
        return Message("No unit of this army or this book can be made legal. Choose another book.")
    wording = Message("No unit here can be made legal under %(pack)s. Choose another book, or change the pack.")
    return joined(" ", [wording.with_values(pack=pack.title), ruled_out(brief, ())])


def ruled_out(brief: Brief, variants: Sequence[Variant]) -> Text:
    """The troop types that the rule pack allows in no form, if there are any."""
    pack = brief.army.rule_pack
    allowed = {variant.design.name for variant in variants if variant.place is None}
    names = [unit.name for unit in brief.recruits if unit.name not in allowed]
    if pack is None or not names:
        return ""
    return Message("Not legal under %(pack)s: %(names)s.", pack=pack.title, names=all_of(names))


def _reason(rule: Rule, brief: Brief) -> Text:
    limits, pack = Limits.of(brief.army), brief.army.rule_pack
    if rule.value in limits.shares:
        share = limits.shares[rule.value]
        wording = Message("The %(category)s maximum blocks it: they cannot be kept within %(percent)s%%.")
        if share.is_minimum:
            wording = Message("The %(category)s minimum blocks it: they cannot be brought up to %(percent)s%%.")
        return wording.with_values(category=share.label, percent=share.percent)
    if rule is Rule.POINTS and limits.points is not None:
        return Message("The points limit blocks it: no legal army of these units fits %(limit)s.", limit=limits.points)
    if rule is Rule.ALIKE and pack and pack.max_copies:
        return joined(" ", [Message("The rule pack blocks it."), most_alike_sentence(pack, pack.max_copies)])
    reasons = {
        Rule.UNIT_SHARE: Message("The rule pack blocks it: one unit always has too large a share of the points."),
        Rule.BOOK_LIMITS: Message("The book blocks it: it allows fewer units of a troop type than this needs."),
        Rule.COPIES: Message("The cap on units of one type blocks it."),
        Rule.FIGURES: Message("Your figures block it: you have too few for these units."),
        Rule.LOCKS: Message("Your locks block it."),
    }
    return reasons[rule]


def _ways_out(rules: Sequence[Rule], brief: Brief) -> Text:
    ways = dict.fromkeys(_way_out(rule, brief) for rule in rules)
    # One change, such as a higher limit, can meet several of the game's rules. Each rule on numbers needs its own.
    are_all_needed = len(ways) > 1 and all(rule in _ON_NUMBERS for rule in rules)
    together = Message("It takes these changes together.") if are_all_needed else ""
    return joined(" ", [*ways, together])


def _way_out(rule: Rule, brief: Brief) -> Text:
    match rule:
        case Rule.LOCKS:
            return Message("Unlocking units would free it.")
        case Rule.FIGURES:
            return Message("More figures would free it: record them, or untick Only my figures.")
        case Rule.COPIES:
            return plural(
                "Allowing more than %(count)s unit of a type would free it.",
                "Allowing more than %(count)s units of a type would free it.",
                brief.copies or 0,
            )
        case Rule.ALIKE:
            return Message("Another rule pack would free it, or a book with more troop types.")
        case Rule.POINTS if not brief.army.pack_sets_limit:
            return Message("A higher limit would free it, or a book with cheaper troops.")
        case Rule.HEROES | Rule.UNCOMMON | Rule.RARE if brief.army.limit_in_force and not brief.army.pack_sets_limit:
            return Message("A higher limit would free it, or other troops from another book.")
        case Rule.COMMON:
            return Message("More Common troops would free it: choose a book with more of them.")
    return Message("Other troops would free it: choose another book.")
