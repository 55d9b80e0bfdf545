"""Each control promises what a tap on it adds to the figures. The command that it posts has to bring just that."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.armies.samples import samples
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.games.controls import Change, Option, Rows, Stepper
from armybuilder.games.fields import Entered
from armybuilder.games.legions.game import LEGIONS
from armybuilder.games.registry import GAMES
from armybuilder.games.unit_form import OpenUnit
from rules.engine.legions.design import ArmyDesign
from tests.helpers import codes
from tests.strategies import designs

SAMPLES = samples(None)


class Form:
    """One unit's form, and what its commands would do."""

    def __init__(self, army, design):
        self.game = GAMES[army.game]
        self.catalogue = self.game.catalogue(None)
        self.army = army
        self.design = design
        self.card = self.card_of(design)
        row_ids = row_ids_of(self.game, design.model_dump(), {})
        unit = OpenUnit(army, design, self.card, row_ids, remembered={}, place=("slug", 1), inventions={})
        sections = self.game.unit_form(unit, self.catalogue).sections
        self.controls = [control for section in sections for control in section.controls]
        self.controls += [inner for option in self.of_kind(Option) for inner in option.reveals]
        self.fields = self.game.unit_fields(self.catalogue, {})

    def of_kind(self, kind):
        return [control for control in self.controls if isinstance(control, kind)]

    def tappable_options(self):
        options = self.of_kind(Option)
        return [option for option in options if not option.is_locked and not (option.is_radio and option.chosen)]

    def card_of(self, design):
        return self.game.card(design, self.army, self.catalogue)

    def after_tapping(self, option):
        return self.fields[option.field].set(self.design, Entered(option.key, on=not option.chosen))

    def change_to(self, design):
        card = self.card_of(design)
        per_stand = card.answer.get("points_per_stand", 0) - self.card.answer.get("points_per_stand", 0)
        return Change(per_stand, card.points - self.card.points, card.total - self.card.total)


def check_options(form):
    for option in form.tappable_options():
        if not option.field.startswith("mage.realms"):  # they are free, and need a mage
            assert form.change_to(form.after_tapping(option)) == (option.change or Change()), option.id


def check_steppers(form):
    for stepper in form.of_kind(Stepper):
        if stepper.field == "mage.mana" and not form.design.mage:
            continue
        priced = list(enumerate(stepper.changes, start=stepper.first_priced))
        for value, promised in priced[::4] + priced[-1:]:
            changed = form.fields[stepper.field].set(form.design, Entered(stepper.key, text=str(value)))
            assert form.change_to(changed) == promised, (stepper.id, value)


def check_rows(form):
    for rows in form.of_kind(Rows):
        held = getattr(form.design, rows.field)
        for place, row in enumerate(rows.rows):
            if row.removal:
                without = form.design.changed(**{rows.field: held[:place] + held[place + 1 :]})
                assert form.change_to(without) == row.removal


each_check = pytest.mark.parametrize("check", [check_options, check_steppers, check_rows])


@each_check
@given(design=designs(), lift_caps=st.booleans())
@settings(max_examples=20)
def test_any_design_keeps_its_promises(check, design, lift_caps):
    check(Form(ArmyDesign(lift_caps=lift_caps), design))


@each_check
@pytest.mark.parametrize("key", [key for key in SAMPLES if SAMPLES[key].design.game != LEGIONS.key] + ["dwarf-holds"])
def test_each_games_sample_keeps_its_promises(check, key):
    army = SAMPLES[key].design
    for design in army.units:
        check(Form(army, design))


@given(designs(), st.booleans())
@settings(max_examples=20)
def test_an_option_with_no_warning_makes_no_new_problem(design, lift_caps):
    form = Form(ArmyDesign(lift_caps=lift_caps), design)
    allowed = {*codes(form.card.problems), "mage-realms"}  # a new mage's realms are the next choice

    for option in form.tappable_options():
        if not option.chosen and not option.note.text and (design.mage or option.field != "mage.realms"):
            assert set(codes(form.card_of(form.after_tapping(option)).problems)) <= allowed, option.id


@given(designs(), st.data())
@settings(max_examples=30)
def test_ticking_and_unticking_restores_the_unit(design, data):
    form = Form(ArmyDesign(), design)
    lone = [option for option in form.tappable_options() if option.field in ("weapons", "items", "traits")]
    option = data.draw(st.sampled_from([option for option in lone if not option.chosen and not option.rivals]))

    ticked = form.after_tapping(option)

    assert form.fields[option.field].set(ticked, Entered(option.key, on=False)) == design
