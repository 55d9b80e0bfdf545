"""Up to three ways to make an army legal and bring it near its limit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.engine.legions.army import stand_in
from rules.engine.legions.design import Design
from rules.engine.legions.pack_limits import UNIT_SHARE
from rules.engine.legions.pack_sentences import allowed_books
from rules.engine.legions.planner.aims import THEMES, Theme, costs_in
from rules.engine.legions.planner.blocking import OUT_OF_TIME, locked_without_figures, ruled_out, why_blocked, why_short
from rules.engine.legions.planner.brief import Blocked, Brief, needs_mending, slack
from rules.engine.legions.planner.labels import unit_labels
from rules.engine.legions.planner.model import Fielded, Model, count_of, total_of
from rules.engine.legions.planner.outcomes import Outcome, lacks_figures, outcome_of
from rules.engine.legions.planner.solver import Row, Solver, Tolerance
from rules.engine.legions.planner.variants import Variant, variants_of
from rules.engine.messages import Message, Text, all_of, joined
from rules.engine.roster import Roster, in_points
from rules.engine.text import fold

PROPOSALS = 3
# What a theme has to gain to earn its name: so many per cent of the army, and so many of the points that are added.
MARGIN_OF_ARMY = 4
MARGIN_OF_ADDED = 15
FEW_CHANGES = 1  # to one unit. These nearly always reach the limit, and keep the program small.
MANY_CHANGES = 3
# Proving that nothing is a little better takes far longer than finding the army, and no player could tell.
GOOD_ENOUGH = Tolerance(cost=4, share=0.15)


class Proposals(NamedTuple):
    outcomes: list[Outcome]
    stopped_early: bool
    shortfall: Text  # why they do not come near the limit; blank if they do


def propose(brief: Brief, roster: Roster) -> Proposals:
    """`roster` is the army's as it stands. Raises Blocked rather than propose nothing."""
    _check_the_locks(brief, roster)
    has_its_figures = not lacks_figures(brief, list(brief.army.units))
    is_sound = roster.legal and has_its_figures
    if is_sound:
        _check_for_room(roster)
    _check_the_book(brief)

    brief = _without_namesakes(brief)
    solver = Solver()
    if is_sound or (has_its_figures and _can_only_add(brief, roster, solver)):
        brief = replace(brief, keeps_every_unit=True)
    variants, fullest = _reach(brief, solver)
    reached = total_of(fullest)
    least = _least_total(roster.limit, reached)
    if is_sound and roster.total >= least:
        raise Blocked(_nothing_more_fits(brief, roster, variants, solver, reached))

    outcomes: list[Outcome] = []
    armies_proposed = []
    for name, fielded in _Search(brief, roster, variants, least, solver).armies(fallback=fullest):
        outcome = outcome_of(name, fielded, brief, roster)
        if outcome and _army_of(outcome) not in armies_proposed:
            armies_proposed.append(_army_of(outcome))
            outcomes.append(outcome)
        if len(outcomes) == PROPOSALS:
            break
    if not outcomes:
        raise Blocked(OUT_OF_TIME)
    stopped_early = solver.stopped_early  # before the time that explaining takes
    return Proposals(outcomes, stopped_early, _shortfall(brief, variants, solver, reached))


def _without_namesakes(brief: Brief) -> Brief:
    """A character that the army has is not recruited again, whichever book or file it came from."""
    characters = [unit for unit in brief.army.units if unit.kind == "character"]
    names = {fold(unit.name) for unit in characters}
    troop_types = {fold(unit.from_list.troop_type.name) for unit in characters if unit.from_list}

    def is_namesake(recruit: Design) -> bool:
        is_allowed_once = recruit.from_list is not None and recruit.from_list.troop_type.limit == 1
        return fold(recruit.name) in (names | troop_types if is_allowed_once else names)

    recruits = [unit for unit in brief.recruits if unit.kind != "character" or not is_namesake(unit)]
    return replace(brief, recruits=recruits)


def _army_of(outcome: Outcome) -> Counter[str]:
    """Equal for two that differ only in their order, or in which of two alike units they change."""
    army = Counter[str]()
    for unit in outcome.units:
        army[unit.model_dump_json(exclude={"copies"})] += unit.copies
    return army


def _can_only_add(brief: Brief, roster: Roster, solver: Solver) -> bool:
    """Whether an army that lacks nothing but Common troops can be made legal with all of its units."""
    if not brief.army.units or needs_mending(brief.army, roster):
        return False
    keeping = replace(brief, keeps_every_unit=True)
    return bool(Model(keeping, variants_of(keeping, most_changes=0)).cheapest(solver, costs={}))


def _check_the_locks(brief: Brief, roster: Roster) -> None:
    """With no limit, a unit's share can be put right by adding others."""
    mendable = {UNIT_SHARE} if roster.limit is None else set()
    cards = (roster.cards[place] for place in sorted(brief.locked))
    names = [card.name for card in cards if any(problem.code not in mendable for problem in card.problems)]
    if names:
        wording = Message("Your locks block it. Locked, and not legal: %(names)s. Unlocking would free it.")
        raise Blocked(wording.with_values(names=all_of(names)))
    if reason := locked_without_figures(brief):
        raise Blocked(reason)


def _check_for_room(roster: Roster) -> None:
    if roster.limit is None:
        raise Blocked(Message("This army has no points limit to fill. Set one in its settings."))
    if roster.limit - roster.total <= slack(roster.limit):
        raise Blocked(Message("This army is finished: it is legal, and within a hundredth of its limit."))


def _check_the_book(brief: Brief) -> None:
    pack = brief.army.rule_pack
    if pack and not all(unit.from_list and pack.allows_book(unit.from_list) for unit in brief.recruits):
        wording = Message("%(pack)s allows only units from a published edition of %(books)s. Choose another book.")
        raise Blocked(wording.with_values(pack=pack.title, books=allowed_books(pack)))


def _nothing_more_fits(brief: Brief, roster: Roster, variants: list[Variant], solver: Solver, reached: int) -> Text:
    left = in_points((roster.limit or 0) - roster.total)
    opening = Message("This book can add little in the %(points)s left.", points=left)
    return joined(" ", [opening, why_short(brief, variants, solver, reached), ruled_out(brief, variants)])


def _shortfall(brief: Brief, variants: list[Variant], solver: Solver, reached: int) -> Text:
    limit = brief.army.limit_in_force
    if limit is None or reached >= limit - slack(limit):
        return ""
    opening = Message("These troops do not fill %(limit)s.", limit=in_points(limit))
    smaller_game = (
        "" if brief.army.pack_sets_limit else Message("You can also lower the limit and play a smaller game.")
    )
    return joined(" ", [opening, why_short(brief, variants, solver, reached), smaller_game])


def _reach(brief: Brief, solver: Solver) -> tuple[list[Variant], Fielded]:
    """The variants to choose among, and a legal army of them: one near the limit, or else the fullest."""
    limit = brief.army.limit_in_force
    for most_changes in (FEW_CHANGES, MANY_CHANGES):
        variants = variants_of(brief, most_changes)
        model = Model(brief, variants)
        if limit is not None:
            model.require(Row(model.points(), least=limit - slack(limit)))
        if fielded := model.cheapest(solver, costs={}):
            return variants, fielded

    if limit is not None:
        # An army that falls short anyway takes on a house rule only if it cannot be legal without.
        by_the_rulebook = [each for each in variants if not any(change.is_house_rule for change in each.changes)]
        tolerance = Tolerance(cost=max(0.5, slack(limit) / 4))
        for allowed in (by_the_rulebook, variants):
            if fullest := Model(brief, allowed).fullest(solver, tolerance):
                return allowed, fullest
    raise Blocked(why_blocked(brief, variants, solver))


def _least_total(limit: int | None, reached: int) -> int:
    """Near the limit if anything is, and otherwise as near the most that can be reached."""
    if limit is None:
        return 0
    near_the_limit = limit - slack(limit)
    return near_the_limit if reached >= near_the_limit else reached - slack(limit)


def _as_it_stands(brief: Brief, roster: Roster) -> Fielded:
    """The army before any change, legal or not."""
    fielded = {}
    for place, unit in enumerate(brief.army.units):
        stand = stand_in(brief.army, unit, brief.catalogue)
        fielded[Variant(place, stand, roster.cards[place].points, changes=())] = unit.copies
    return fielded


class _Search:
    """Finds armies one after another, each unlike those before it."""

    def __init__(self, brief: Brief, roster: Roster, variants: list[Variant], least: int, solver: Solver) -> None:
        self.brief = brief
        self.roster = roster
        self.variants = variants
        self.least = least
        self.solver = solver
        self.at_present = _as_it_stands(brief, roster)
        self.found: list[Fielded] = []

    def armies(self, fallback: Fielded) -> Iterator[tuple[Text, Fielded]]:
        """`fallback` is any legal army, for when time runs out."""
        first = self._best(self._model())
        if first is None:
            yield Message("First found"), fallback
            return
        yield Message("Fewest changes") if self.brief.army.units else Message("Plain and simple"), first

        for theme in THEMES:
            if themed := self._with_more_of(theme):
                yield theme.name, themed
        for place, label in enumerate(unit_labels(self.roster)):
            if self.solver.time_left > 0 and (sparing := self._sparing(place)):
                yield Message("Keeps %(unit)s", unit=label), sparing

    def _with_more_of(self, theme: Theme) -> Fielded | None:
        if self.solver.time_left <= 0 or not any(map(theme.suits, self.variants)):
            return None
        most_so_far = max(total_of(fielded, theme.suits) for fielded in (self.at_present, *self.found))
        total = total_of(self.found[0])
        margin = max(1, total * MARGIN_OF_ARMY // 100, (total - self.roster.total) * MARGIN_OF_ADDED // 100)
        model = self._model()
        model.require(Row(model.points(theme.suits), least=most_so_far + margin))
        return self._best(model, theme)

    def _sparing(self, place: int) -> Fielded | None:
        """One that leaves a unit alone, if every army so far has changed it."""
        copies = self.brief.army.units[place].copies
        unchanged = [each for each in self.variants if each.place == place and not each.changes]
        if not unchanged or any(fielded.get(unchanged[0]) == copies for fielded in self.found):
            return None
        model = self._model()
        model.require(Row(count_of([self.variants.index(unchanged[0])]), least=copies))
        return self._best(model)

    def _model(self) -> Model:
        model = Model(self.brief, self.variants)
        model.require(Row(model.points(), least=self.least))
        return model

    def _best(self, model: Model, theme: Theme | None = None) -> Fielded | None:
        fielded = model.cheapest(self.solver, costs_in(model, theme), GOOD_ENOUGH)
        if fielded:
            self.found.append(fielded)
        return fielded
