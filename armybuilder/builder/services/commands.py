"""A command is one transaction and at most one step to undo, and its id is applied once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from armybuilder.armies.editor import ArmyEditor, editing
from armybuilder.armies.loading import LoadedArmy
from armybuilder.models import AppliedCommand, Army, Owner, Step
from rules.engine.messages import Text

REMEMBERED_FOR = timedelta(days=60)  # twice as long as static/js/outbox.js lets a command wait
FORGETTING_EVERY = 100  # edits of an army


@dataclass(frozen=True)
class Done:
    """What a command has to tell its page."""

    notice: Text = ""
    new_unit: int | None = None
    refusal: Text = ""  # for one that is refused and yet changes the history


@dataclass(frozen=True)
class Outcome:
    done: Done
    loaded: LoadedArmy
    added_step: Step | None


def was_applied(army: Army, command_id: str) -> bool:
    return army.applied_commands.filter(command_id=command_id).exists()


def apply_once(army: Army, author: Owner, command_id: str, command: Callable[[ArmyEditor], Done]) -> Outcome:
    """If the command raises, nothing is changed and its id stays unused."""
    with editing(army, author) as editor:
        earlier = AppliedCommand.objects.filter(army=army, command_id=command_id).first()
        if earlier:
            done = Done(new_unit=earlier.new_unit, refusal=earlier.refusal)
        else:
            done = command(editor)
            _remember(editor.army, command_id, done)
    return Outcome(done, editor.loaded, editor.added_step)


def _remember(army: Army, command_id: str, done: Done) -> None:
    AppliedCommand.objects.create(army=army, command_id=command_id, new_unit=done.new_unit, refusal=str(done.refusal))
    if army.version % FORGETTING_EVERY == 0:
        army.applied_commands.filter(applied__lt=timezone.now() - REMEMBERED_FOR).delete()
