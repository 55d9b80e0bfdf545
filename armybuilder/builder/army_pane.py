"""The regions that show the whole army: its total, and each category with its meter and units."""

import json
from typing import Any, NamedTuple

from armybuilder.armies.last_seen_prices import rules_notice
from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.autosave import new_tab
from armybuilder.builder.services.undo import next_steps
from armybuilder.games.regions import Region, by_name
from armybuilder.models import Step
from rules.engine.messages import Text
from rules.engine.roster import Card, Meter, Roster, Term


class Headline(NamedTuple):
    url: str
    name: Text
    total: int
    limit: int | None
    legal: bool
    verdict: Text  # empty while there are no units
    tally: Text


class UnitRow(NamedTuple):
    id: int
    url: str
    name: Text
    copies: int
    total: int | None
    pieces: int
    summary: Text
    problems: int
    is_open: bool
    is_first: bool
    is_last: bool


class CategoryView(NamedTuple):
    url: str
    meter: Meter
    units: list[UnitRow]
    has_lists: bool


class Summary(NamedTuple):
    total: int
    unit_count: int
    spare: int | None
    problems: list[tuple[int | None, Text, Text]]  # the unit's id and name, if it is a unit's, and the message
    house_rules: tuple[Term, ...]
    facts: tuple[Term, ...]
    url: str
    tally: Text
    noun: Text
    first_step: str  # a template
    finish: str  # what the link to Finish my army says, if there is one


class Dock(NamedTuple):
    points: int | None
    price_note: Text
    problems: int
    meter: Meter
    stats: tuple[Term, ...]  # shown where the category has no limit to show


def dock_region(roster: Roster, card: Card) -> Region:
    meter = next(meter for meter in roster.meters if meter.category == card.category)
    return Region(
        "dock",
        "builder/regions/dock.html",
        Dock(
            card.points if card.priced else None,
            card.price_note if card.priced else card.summary,
            len(card.problems),
            meter,
            () if meter.rule else card.stats,
        ),
    )


def army_regions(loaded: LoadedArmy, open_unit: int | None = None, step: Step | None = None) -> list[Region]:
    """`step` is the one that a save has just added, which spares asking for the history."""
    roster, url = loaded.roster, loaded.army.get_absolute_url()
    edited = next((unit for unit in loaded.units if unit.pk == open_unit), loaded.army)
    headline = Headline(
        url, roster.name, roster.total, roster.limit, roster.legal, roster.verdict if roster.cards else "", roster.tally
    )
    has_lists = "lists" in loaded.game.features
    categories = [CategoryView(url, meter, _rows(loaded, meter, url, open_unit), has_lists) for meter in roster.meters]
    regions = [
        Region("headline", "builder/regions/headline.html", headline),
        Region("seen", "builder/regions/base_document.html", json.dumps(edited.document)),
        Region(
            "history", "builder/regions/history.html", _history((step, None) if step else next_steps(loaded.army), url)
        ),
        *(Region(view.meter.category, "builder/regions/category.html", view) for view in categories),
    ]
    # Once shown, the notice stays on its page: a reply never takes it away.
    regions += [notice] if (notice := rules_region(loaded)).view else []
    return (
        regions
        if open_unit
        else [*regions, Region("summary", "builder/regions/summary.html", _summary(loaded, roster, url))]
    )


def _rows(loaded: LoadedArmy, meter: Meter, url: str, open_unit: int | None) -> list[UnitRow]:
    pairs = zip(loaded.units, loaded.roster.cards, strict=True)
    cards = [(unit.pk, card) for unit, card in pairs if card.category == meter.category]
    return [
        UnitRow(
            id=pk,
            url=f"{url}units/{pk}/",
            name=card.name,
            copies=card.copies,
            total=card.total if card.priced else None,
            pieces=card.pieces,
            summary=card.summary,
            problems=len(card.problems),
            is_open=pk == open_unit,
            is_first=pk == cards[0][0],
            is_last=pk == cards[-1][0],
        )
        for pk, card in cards
    ]


def _summary(loaded: LoadedArmy, roster: Roster, url: str) -> Summary:
    problems: list[tuple[int | None, Text, Text]] = [(None, "", problem.message) for problem in roster.problems]
    for unit, card in zip(loaded.units, roster.cards, strict=True):
        problems += [(unit.pk, card.name, problem.message) for problem in card.problems]
    spare = roster.limit - roster.total if roster.limit is not None and roster.total <= roster.limit else None
    game, is_over = loaded.game, any(problem.code.endswith(("-limit", "-max")) for problem in roster.problems)
    return Summary(
        total=roster.total,
        unit_count=roster.unit_count,
        spare=spare,
        problems=problems,
        house_rules=roster.house_rules,
        facts=roster.facts,
        url=url,
        tally=roster.tally,
        noun=game.noun,
        first_step=f"{game.templates}/first_step.html",
        finish=("Mend my army" if is_over else "Finish my army")
        if "lists" in game.features and (spare or roster.problems)
        else "",
    )


def rules_region(loaded: LoadedArmy) -> Region:
    notice = rules_notice(loaded)
    return Region(
        "rules",
        "builder/regions/rules_changed.html",
        {"text": notice, "url": loaded.army.get_absolute_url()} if notice else None,
    )


def _history(upcoming: tuple[Step | None, Step | None], url: str) -> list[tuple[str, str, int, str]]:
    """For Undo and Redo: the verb, its address, and the number and label of its step."""
    steps = zip(("undo", "redo"), upcoming, strict=True)
    return [(verb, f"{url}{verb}/", step.number if step else 0, step.label if step else "") for verb, step in steps]


def builder_context(loaded: LoadedArmy, regions: list[Region]) -> dict[str, Any]:
    named = by_name([rules_region(loaded), *regions])
    categories = [named[meter.category] for meter in loaded.roster.meters]
    return {
        "army": loaded.army,
        "game": loaded.game,
        "roster": loaded.roster,
        "regions": named,
        "categories": categories,
        "tab": new_tab(),
    }
