"""The regions that every page of the builder has: the army's total, its history, and each category with its units.

Each region's view holds all that its template shows.
"""

import json
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from armybuilder.armies.last_seen_prices import rules_notice
from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.services.undo import NextSteps, next_steps
from armybuilder.games.game import Feature
from armybuilder.games.regions import Region, by_name
from armybuilder.models import Step
from rules.engine.messages import Text
from rules.engine.roster import Meter, Term

BASE_DOCUMENT = "seen"  # the name of the region that holds the document as the page last saw it


class Headline(NamedTuple):
    slug: str
    name: Text
    total: int
    limit: int | None
    legal: bool
    verdict: Text  # empty while there are no units
    tally: Text


class StepButton(NamedTuple):
    number: int = 0  # 0 if there is no step to take
    label: str = ""


class History(NamedTuple):
    slug: str
    undo: StepButton
    redo: StepButton


class UnitRow(NamedTuple):
    slug: str
    id: int
    name: Text
    copies: int
    total: int | None
    pieces: int
    summary: Text
    problem_count: int
    is_open: bool
    is_first: bool
    is_last: bool


class Category(NamedTuple):
    slug: str
    meter: Meter
    units: list[UnitRow]
    has_lists: bool


class RulesNotice(NamedTuple):
    slug: str
    text: Text


class ProblemLine(NamedTuple):
    message: Text
    unit_id: int | None = None  # None for a problem of the whole army
    unit_name: Text = ""


class Summary(NamedTuple):
    slug: str
    noun: Text
    total: int
    tally: Text
    unit_count: int
    spare_points: int | None
    problems: list[ProblemLine]
    house_rules: tuple[Term, ...]
    facts: tuple[Term, ...]
    first_step_template: str
    can_finish: bool
    is_over_a_limit: bool


def army_regions(loaded: LoadedArmy, open_unit: int | None = None, added_step: Step | None = None) -> list[Region]:
    """`open_unit` is the id of the unit whose page this is. `added_step` is one that this request has just added."""
    regions = [
        _headline_region(loaded),
        _base_document_region(loaded, open_unit),
        _history_region(loaded, added_step),
        *(_category_region(loaded, meter, open_unit) for meter in loaded.roster.meters),
    ]
    # Once shown, the notice stays on its page, so an empty one is never sent to replace it.
    notice = rules_notice(loaded)
    if notice:
        regions.append(_rules_region(loaded, notice))
    if not open_unit:
        regions.append(_summary_region(loaded))
    return regions


def builder_context(loaded: LoadedArmy, regions: Iterable[Region]) -> dict[str, object]:
    """What builder/frame.html needs."""
    room_for_a_notice = _rules_region(loaded, notice="")
    regions_by_name = by_name([room_for_a_notice, *regions])
    return {
        "army": loaded.army,
        "game": loaded.game,
        "roster": loaded.roster,
        "regions": regions_by_name,
        "categories": [regions_by_name[meter.category] for meter in loaded.roster.meters],
        "tab": secrets.token_hex(8),  # tells this page's saves from those of any other
    }


def _headline_region(loaded: LoadedArmy) -> Region:
    roster = loaded.roster
    headline = Headline(
        slug=loaded.army.slug,
        name=roster.name,
        total=roster.total,
        limit=roster.limit,
        legal=roster.legal,
        verdict=roster.verdict if roster.cards else "",
        tally=roster.tally,
    )
    return Region("headline", "builder/regions/headline.html", headline)


def _base_document_region(loaded: LoadedArmy, open_unit: int | None) -> Region:
    edited = next((unit for unit in loaded.units if unit.pk == open_unit), loaded.army)
    return Region(BASE_DOCUMENT, "builder/regions/base_document.html", json.dumps(edited.document))


def _history_region(loaded: LoadedArmy, added_step: Step | None) -> Region:
    steps = NextSteps(undo=added_step, redo=None) if added_step else next_steps(loaded.army)
    history = History(loaded.army.slug, undo=_step_button(steps.undo), redo=_step_button(steps.redo))
    return Region("history", "builder/regions/history.html", history)


def _step_button(step: Step | None) -> StepButton:
    return StepButton(step.number, step.label) if step else StepButton()


def _category_region(loaded: LoadedArmy, meter: Meter, open_unit: int | None) -> Region:
    category = Category(
        slug=loaded.army.slug,
        meter=meter,
        units=_unit_rows(loaded, meter.category, open_unit),
        has_lists=Feature.LISTS in loaded.game.features,
    )
    return Region(meter.category, "builder/regions/category.html", category)


def _unit_rows(loaded: LoadedArmy, category: str, open_unit: int | None) -> list[UnitRow]:
    all_units = zip(loaded.units, loaded.roster.cards, strict=True)
    in_category = [(unit, card) for unit, card in all_units if card.category == category]
    return [
        UnitRow(
            slug=loaded.army.slug,
            id=unit.pk,
            name=card.name,
            copies=card.copies,
            total=card.total if card.priced else None,
            pieces=card.pieces,
            summary=card.summary,
            problem_count=len(card.problems),
            is_open=unit.pk == open_unit,
            is_first=place == 1,
            is_last=place == len(in_category),
        )
        for place, (unit, card) in enumerate(in_category, start=1)
    ]


def _rules_region(loaded: LoadedArmy, notice: Text) -> Region:
    return Region("rules", "builder/regions/rules_changed.html", RulesNotice(loaded.army.slug, notice))


def _summary_region(loaded: LoadedArmy) -> Region:
    game, roster = loaded.game, loaded.roster
    spare_points = None
    if roster.limit is not None and roster.total <= roster.limit:
        spare_points = roster.limit - roster.total
    is_unfinished = bool(spare_points or roster.problems)
    summary = Summary(
        slug=loaded.army.slug,
        noun=game.noun,
        total=roster.total,
        tally=roster.tally,
        unit_count=roster.unit_count,
        spare_points=spare_points,
        problems=_problem_lines(loaded),
        house_rules=roster.house_rules,
        facts=roster.facts,
        first_step_template=f"{game.templates}/first_step.html",
        can_finish=is_unfinished and Feature.LISTS in game.features,
        is_over_a_limit=any(problem.code.endswith(("-limit", "-max")) for problem in roster.problems),
    )
    return Region("summary", "builder/regions/summary.html", summary)


def _problem_lines(loaded: LoadedArmy) -> list[ProblemLine]:
    lines = [ProblemLine(problem.message) for problem in loaded.roster.problems]
    for unit, card in zip(loaded.units, loaded.roster.cards, strict=True):
        lines += [ProblemLine(problem.message, unit.pk, card.name) for problem in card.problems]
    return lines
