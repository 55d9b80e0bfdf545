"""A proposal's key is its whole plan, signed. So a post applies just what was shown, and solves nothing again."""

from hashlib import sha256

from django.core import signing

from armybuilder.armies.loading import LoadedArmy
from armybuilder.builder.services.units import Plan
from armybuilder.core.errors import Refused
from rules.engine.messages import Message, Text


def key_of(plan: Plan, army: LoadedArmy) -> str:
    contents = {
        "added": [unit.model_dump(mode="json") for unit in plan.added],
        "changed": {unit_id: unit and unit.model_dump(mode="json") for unit_id, unit in plan.changed.items()},
        "inventions": {key: invention.stored() for key, invention in plan.inventions.items()},
    }
    return _signer(army).sign_object(contents, compress=True)


def plan_in(key: str, army: LoadedArmy) -> Plan:
    try:
        contents = _signer(army).unsign_object(key)
    except signing.BadSignature:
        raise Refused(
            Message("The army or its rules have changed in the meantime, so nothing was applied. These are up to date.")
        ) from None
    read = army.game.unit_model.model_validate
    return Plan(
        label_for(army),
        added=[read(unit) for unit in contents["added"]],
        changed={int(unit_id): unit and read(unit) for unit_id, unit in contents["changed"].items()},
        inventions=army.game.read_inventions(contents["inventions"]),
    )


def command_id_for_key(key: str) -> str:
    """The same for a second tap."""
    return sha256(key.encode()).hexdigest()[:16]


def label_for(army: LoadedArmy) -> Text:
    """Of the step that Undo takes back."""
    if army.game.needs_mending(army.design, army.roster):
        return Message("mending the army")
    return Message("finishing the army")


def _signer(army: LoadedArmy) -> signing.Signer:
    """A key holds only for this army as it now is, at today's prices."""
    return signing.Signer(salt=f"proposal/{army.army.pk}/{army.army.updated.isoformat()}/{army.revision}")
