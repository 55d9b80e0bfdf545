"""Two people edit one unit from pages that may be behind, in any order, with repeats, undo and redo.

A plain model says what each slot should hold, and whose step each Undo takes.
"""

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from armybuilder.core.forms import new_command_id
from tests.commands import send
from tests.helpers import give_army

BODY_ARMOUR = ["light-armour", "medium-armour", "heavy-armour"]
people = st.sampled_from([0, 1])
texts = st.sampled_from(["", "Hold", "Charge", "Flee"])


class TwoEditors(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.clients = [Client(), Client()]
        self.army = give_army(self.clients[0], {"race": "Dwarf", "extras": [{"name": "Oath"}]})
        self.clients[1].post(f"/e/{self.army.edit_token}/")
        self.unit = self.army.units.get()

        self.slots = {"body": None, "shield": False, "notes": "", "army notes": "", "extra": 0}
        self.seen = [dict(self.slots), dict(self.slots)]  # by each one's page
        self.done = [[], []]  # each one's steps, as a slot and its values before and after
        self.undone = [[], []]
        self.accepted = []

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def post(self, person, route, target, **values):
        values["id"] = new_command_id()
        # From a page that the reply does not draw, which is quicker.
        reply = send(self.clients[person], route, target, page="/", **values)
        if reply.status_code == 204:
            self.accepted.append((person, route, target, values))
        return reply

    def expect(self, person, slot, value):
        if self.slots[slot] != value:
            self.done[person].append((slot, self.slots[slot], value))
            self.undone[person].clear()
            self.slots[slot] = value
        self.seen[person] = dict(self.slots)

    @rule(person=people, key=st.sampled_from(BODY_ARMOUR))
    def tap_body_armour(self, person, key):
        is_taking_off = self.seen[person]["body"] == key
        self.post(person, "builder:set-field", self.unit, field="armour.body", key=key, off="on" * is_taking_off)
        if not is_taking_off:
            self.expect(person, "body", key)
        elif self.slots["body"] == key:
            self.expect(person, "body", None)

    @rule(person=people)
    def tap_shield(self, person):
        had_it = self.seen[person]["shield"]
        self.post(person, "builder:set-field", self.unit, field="armour.shield", key="shield", off="on" * had_it)
        self.expect(person, "shield", not had_it)

    @rule(person=people, points=st.sampled_from([0, 5, 10, "16."]))
    def type_the_extras_points(self, person, points):
        self.post(person, "builder:set-field", self.unit, rows="extras", row="0of1", field="points", text=points)
        if isinstance(points, int):
            self.expect(person, "extra", points)

    @rule(person=people, slot=st.sampled_from(["notes", "army notes"]), text=texts)
    def type_notes(self, person, slot, text):
        route, target = ("builder:set-field", self.unit) if slot == "notes" else ("builder:set-setting", self.army)
        reply = self.post(person, route, target, field="notes", text=text, was=self.seen[person][slot])
        if self.slots[slot] in (self.seen[person][slot], text):
            self.expect(person, slot, text)
        else:
            assert reply.json()["stored"] == self.slots[slot]
            self.seen[person] = dict(self.slots)

    @rule(person=people)
    def undo(self, person):
        self.take_back(person, "builder:undo", self.done[person], self.undone[person])

    @rule(person=people)
    def redo(self, person):
        self.take_back(person, "builder:redo", self.undone[person], self.done[person])

    def take_back(self, person, route, steps, opposite_steps):
        reply = self.post(person, route, self.army)
        is_possible = False
        if steps:
            slot, before, after = steps.pop()
            is_possible = self.slots[slot] == after
        if is_possible:
            self.slots[slot] = before
            opposite_steps.append((slot, after, before))
        assert reply.status_code == (204 if is_possible else 422)
        self.seen[person] = dict(self.slots)

    @precondition(lambda self: self.accepted)
    @rule(data=st.data())
    def a_command_arrives_again(self, data):
        person, route, target, values = self.accepted[data.draw(st.integers(0, len(self.accepted) - 1))]
        assert send(self.clients[person], route, target, page="/", **values).status_code == 204

    @invariant()
    def what_is_stored_is_what_the_model_has(self):
        self.army.refresh_from_db()
        self.unit.refresh_from_db()
        unit, slots = self.unit.document, self.slots
        worn = [slots["body"], "shield" if slots["shield"] else None]
        assert sorted(unit["armour"]) == sorted(filter(None, worn))
        assert unit["extras"] == [{"name": "Oath", "points": slots["extra"], "text": ""}]
        assert unit["notes"] == slots["notes"]
        assert self.army.document["notes"] == slots["army notes"]


@pytest.mark.slow
@pytest.mark.django_db
def test_no_order_of_commands_loses_an_edit():
    run_state_machine_as_test(TwoEditors, settings=settings(max_examples=30, stateful_step_count=30))
