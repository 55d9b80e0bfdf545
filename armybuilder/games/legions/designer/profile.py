"""The designer's Race, Stats and Size."""

from functools import lru_cache

from armybuilder.games.controls import Box, Control, Group, Note, Option, Section, Stepper
from armybuilder.games.legions.designer.fields import SIZES, size_changes, size_of
from armybuilder.games.legions.designer.pricing import Designer, entry_option, on_offer
from armybuilder.games.unit_form import copies_stepper, in_copies
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import TroopType
from rules.engine.legions.entries import Race
from rules.engine.legions.limits import SHARES, shares_under
from rules.engine.legions.stats import MISSILE_STATS, STATS, Stat
from rules.engine.messages import Message, Text, joined, with_full_stop
from rules.engine.roster import with_aside

# By the short headings of the stat line.
STAT_NAMES: dict[str, Text] = {
    **{stat.short: stat.label for stat in STATS.values()},
    "TL": Message("Training & Leadership"),
}
PRICED_STAT_STEPS = 6  # each way, or as far as its cap
SIZE_RULES = {
    "4": Message("The usual unit."),
    "6": Message("A large unit."),
    "single": Message("A monster, a chariot or a war machine."),
    "character": Message("A hero or a mage. It counts as Heroes & Legends."),
}
TARGET_SIZES = {
    "small": Message("It is a small target."),
    "medium": Message("It is a medium target."),
    "large": Message("It is a large target."),
}


def race_section(designer: Designer) -> Section:
    races = on_offer(designer.catalogue.races.values(), held=[designer.design.race])
    options = [_race(designer, race) for race in races]
    return Section("race", Message("Race"), [Group(options)], summary=designer.stand.race.name)


def _race(designer: Designer, race: Race) -> Option:
    option = entry_option("race", race, chosen=race.key == designer.design.race, is_radio=True)
    return designer.priced(option._replace(rule=_race_rule(designer.catalogue, race.key)), race=race.key)


@lru_cache(maxsize=256)
def _race_rule(catalogue: Catalogue, race_key: str) -> Text:
    race = catalogue.races[race_key]
    line = ", ".join(f"{stat.short}\u00a0{race.line[key]}" for key, stat in STATS.items() if key not in MISSILE_STATS)
    traits = joined(", ", (catalogue.grades[key].name for key in race.traits))
    return joined(" ", [with_full_stop(line), traits and with_full_stop(traits), race.description])


def stats_section(designer: Designer) -> Section:
    stand = designer.stand
    own = [
        f"{STATS[key].label} {STATS[key].show(value)}" for key, value in stand.design.stats.items() if key in stand.line
    ]
    hint = Message("These are before its mount and armour. A stat costs its square, so each step is dearer.")
    group = Group([_stat(designer, stat) for stat in STATS.values()], hint=hint)
    return Section("stats", Message("Stats"), [group], summary=joined(", ", own) or Message("As its race"))


def _stat(designer: Designer, stat: Stat) -> Stepper:
    stand, key = designer.stand, stat.key
    usual = stand.guideline(key)
    stepper = Stepper(
        field=f"stats.{key}",
        label=with_aside(STAT_NAMES[stat.short], stat.short.replace(" ", "\u00a0")),
        value=stand.design.stats.get(key, usual),
        lowest=stat.lowest,
        highest=stat.highest,
        rule=Message("The score that it needs, so lower is better.") if stat.is_roll else "",
        usual=usual,
    )
    if key not in stand.line:
        return stepper._replace(is_locked=True, note=Note(Message("Needs a missile weapon.")))
    stepper = stepper._replace(note=_stat_note(designer, stat))
    steps = max(PRICED_STAT_STEPS, stat.cap - stepper.value)
    return stepper.priced(lambda value: designer.for_each_stand(designer.pricer.stat_change(key, value)), steps)


def _stat_note(designer: Designer, stat: Stat) -> Note:
    stand = designer.stand
    own, with_gear = stand.base[stat.key], stand.line[stat.key]
    if own > stat.cap and not stand.lift_caps:
        return Note(Message("Past its cap of %(cap)s.", cap=stat.cap), "problem")
    most = stand.pack.stat_limits.get(stat.key) if stand.pack else None
    if most is not None:
        return _stat_limit_note(own, with_gear, most)
    if with_gear != own:
        return Note(Message("%(value)s with its gear.", value=with_gear))
    if own == stat.cap and not stat.is_roll and not stand.lift_caps:
        return Note(Message("At its cap."))
    return Note()


def _stat_limit_note(own: int, with_gear: int, most: int) -> Note:
    """It is there before the limit is reached, since a stepper has no room to mark each of its values."""
    text = Message("The rule pack allows up to %(most)s.", most=most)
    if with_gear != own:
        text = Message("%(value)s with its gear. The pack allows %(most)s.", value=with_gear, most=most)
    if with_gear > most:
        return Note(text, "problem")
    return Note(text, "warning" if with_gear == most else "soft")


def size_section(designer: Designer) -> Section:
    design = designer.design
    has_copies = not isinstance(design, TroopType)
    figures: list[Control] = [copies_stepper(designer.card)] if has_copies else []
    groups = [
        Group([*(_size(designer, size) for size in SIZES), *figures]),
        Group([_category(designer, category) for category in SHARES], Message("Category")),
        Group([_base_width(designer)]),
    ]
    parts = [SHARES[design.category].label, SIZES[size_of(design)], in_copies(design.copies) if has_copies else ""]
    return Section("size", Message("Size"), groups, summary=joined(", ", parts))


def _size(designer: Designer, size: str) -> Option:
    design = designer.design
    changes = size_changes(design, size, designer.remembered)
    option = Option(
        field="kind",
        key=size,
        label=SIZES[size],
        chosen=size == size_of(design),
        rule=SIZE_RULES[size],
        is_radio=True,
        moves_category=changes.get("category", design.category) != design.category,
    )
    return designer.priced(option, **changes)


def _category(designer: Designer, category: str) -> Option:
    share = shares_under(designer.stand.pack)[category]
    rule: Text = Message("At most %(percent)s%% of the army.", percent=share.percent)
    if share.is_minimum:
        rule = Message("At least %(percent)s%% of the army.", percent=share.percent)
    option = Option("category", category, share.label, category == designer.design.category, rule, is_radio=True)
    if option.chosen:
        return option._replace(note=designer.problem_note("category"))
    return designer.priced(option, category=category)._replace(price="", change=None)


def _base_width(designer: Designer) -> Box:
    design = designer.design
    note = designer.problem_note("single-base")
    if design.kind == "character":
        note = Note(TARGET_SIZES[designer.stand.target_size])
    label = Message("Base width, in mm")
    return Box("base_width", label, design.base_width, "number", placeholder=str(design.usual_base_width), note=note)
