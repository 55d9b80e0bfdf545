"""Which upgrades an army can bear, and applying a best buy."""

from collections import Counter
from collections.abc import Iterable

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import LoadedArmy
from armybuilder.armies.lone_units import holds_a_lone_unit
from armybuilder.builder.services.commands import Done
from armybuilder.core.errors import Refused
from rules.catalogue import catalogue_at
from rules.engine.legions.army import stands_of
from rules.engine.legions.design import Design
from rules.engine.legions.stand import Stand
from rules.engine.legions.value.buys import offers_for
from rules.engine.messages import Message
from rules.engine.roster import Problem, Roster


def stand_of(loaded: LoadedArmy, unit_id: int) -> Stand:
    return stands_of(loaded.design, catalogue_at(loaded.revision))[loaded.index_of(unit_id)]


def points_left(roster: Roster) -> int | None:
    """None with no limit."""
    return None if roster.limit is None else max(0, roster.limit - roster.total)


def adds_no_problem(loaded: LoadedArmy, unit_id: int, upgraded: Design) -> bool:
    """Whether the army, with this unit changed, breaks no new rule, and goes no further past a limit."""
    index = loaded.index_of(unit_id)
    units = list(loaded.design.units)
    cards = list(loaded.roster.cards)
    units[index] = upgraded
    alone = loaded.design.model_copy(update={"units": (upgraded,)})
    cards[index] = loaded.game.price(alone, loaded.catalogue).cards[0]
    if holds_a_lone_unit(loaded):
        return _counts(cards[0].problems) <= _counts(loaded.roster.cards[0].problems)

    design = loaded.design.model_copy(update={"units": tuple(units)})
    roster = loaded.game.roster(design, tuple(cards), loaded.catalogue)
    is_dearer = roster.total > loaded.roster.total
    its_limits = {"over-limit", f"{upgraded.category}-max"}
    if is_dearer and any(problem.code in its_limits for problem in roster.problems):
        return False
    return _problem_counts(roster) <= _problem_counts(loaded.roster)


def _problem_counts(roster: Roster) -> Counter[str]:
    of_units = [problem for card in roster.cards for problem in card.problems]
    return _counts([*roster.problems, *of_units])


def _counts(problems: Iterable[Problem]) -> Counter[str]:
    return Counter(problem.code for problem in problems)


def apply_buy(editor: ArmyEditor, unit_id: int, key: str) -> Done:
    """One step to undo. The offer is worked out afresh, since the army can have changed since it was shown."""
    loaded = editor.price()
    offer = next((offer for offer in offers_for(stand_of(loaded, unit_id)) if offer.key == key), None)
    if offer is None:
        return Done(Message("The unit has that already, or can no longer take it."))
    if not adds_no_problem(loaded, unit_id, offer.design):
        raise Refused(Message("%(upgrade)s would now break one of the army's limits.", upgrade=offer.label))
    change = editor.set_document(editor.unit(unit_id), offer.design.model_dump(mode="json"))
    editor.record_step(Message("applying %(upgrade)s", upgrade=offer.label), [change])
    return Done(Message("Applied %(upgrade)s.", upgrade=offer.label))
