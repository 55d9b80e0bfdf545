"""The designer's Traits, which end with the player's own rules."""

from collections.abc import Sequence

from armybuilder.games.controls import NEW_ROW, Box, Change, Control, Group, Note, Option, Row, Rows, Section
from armybuilder.games.legions.designer.fields import EXTRA_FIELDS, ROW_LISTS, in_its_slot, without_trait
from armybuilder.games.legions.designer.memory import halving_of
from armybuilder.games.legions.designer.pricing import Designer, on_offer
from rules.engine.legions.cards import trait_name
from rules.engine.legions.design import Extra
from rules.engine.legions.entries import Grade
from rules.engine.legions.pricing import trait_price
from rules.engine.messages import Message, joined


def traits_section(designer: Designer, extra_ids: Sequence[str]) -> Section:
    stand, extras = designer.stand, designer.design.extras
    traits = sorted(on_offer(designer.catalogue.traits.values(), stand.traits), key=lambda trait: trait.name.casefold())
    options = [_grade(designer, grade) for trait in traits for grade in trait.grades]
    are_forbidden = stand.pack is not None and not stand.pack.homebrew
    hint = Message("The rule pack allows no extras.") if are_forbidden else ""
    groups = [Group(options), Group([_extras(designer, extra_ids)], ROW_LISTS["extras"].label, hint)]
    names = [*(trait_name(stand, grade) for grade in stand.traits_by_name), *(extra.name for extra in extras)]
    points = trait_price(stand.traits, stand.free_traits) + sum(extra.points for extra in extras)
    return Section("traits", Message("Traits"), groups, summary=joined(", ", names), points=points)


def _grade(designer: Designer, grade: Grade) -> Option:
    """A trait at one of its levels, if it has levels. Choosing one level drops any other."""
    design, trait = designer.design, grade.trait
    option = Option(
        field="traits",
        key=grade.key,
        label=grade.name,
        chosen=grade.key in design.traits,
        rule=trait.reminder,
        is_retired=trait.retired,
        former_names=trait.former_names,
        rivals=tuple(other.key for other in trait.grades if other is not grade),
        reveals=_follow_ups(designer, trait.key),
    )
    if option.chosen:
        without = without_trait(design, grade.key, designer.remembered, designer.catalogue)
        return designer.with_price(option, designer.pricer.price_change_to(without))
    if designer.stand.traits.get(trait.key) is grade:
        note = Note(Message("Comes with its race, gear or other traits."))
        return option._replace(chosen=True, is_locked=True, note=note)
    return designer.priced(option, traits=in_its_slot(design, "traits", grade.key, designer.catalogue))


def _follow_ups(designer: Designer, trait: str) -> tuple[Control, ...]:
    if trait == "hatred":
        label = Message("Whom do they hate?")
        return (Box("hates", label, designer.design.hates, placeholder=Message("The roster will name them")),)
    if trait == "light-troops":
        return (_halving(designer),)
    return ()


def _halving(designer: Designer) -> Option:
    design = designer.design
    halving = halving_of(design, designer.remembered, designer.catalogue)
    halved = halving.halves
    rule = Message(
        "Light troops have fewer figures (p. 34). This sets attacks to %(attacks)s, shots to %(shots)s "
        "and wounds to %(wounds)s.",
        attacks=halved["attacks"],
        shots=halved["missile_attacks"],
        wounds=halved["wounds"],
    )
    option = Option("halved", "", Message("Halve attacks, shots and wounds"), halving.is_done(design), rule)
    changed = halving.undone(design) if option.chosen else halving.done(design)
    return designer.with_price(option, designer.pricer.price_change_to(changed))


def _extras(designer: Designer, ids: Sequence[str]) -> Rows:
    rows = [
        _extra(row, extra, removal=designer.for_each_stand(-extra.points))
        for row, extra in zip(ids, designer.design.extras, strict=True)
    ]
    return Rows(
        field="extras",
        rows=tuple(rows),
        blank=_extra(NEW_ROW, ROW_LISTS["extras"].blank),
        add_label=Message("Add a rule of your own"),
        remove_label=Message("Remove this rule"),
    )


def _extra(row: str, extra: Extra, removal: Change | None = None) -> Row:
    cells = (
        Box("name", EXTRA_FIELDS["name"].label, extra.name, row=row),
        Box("points", EXTRA_FIELDS["points"].label, extra.points, "number", row=row),
        Box("text", EXTRA_FIELDS["text"].label, extra.text, "lines", row=row),
    )
    return Row(row, cells, removal)
