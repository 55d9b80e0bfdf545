"""Dismissing the notice that the rules have changed."""

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.following_packs import rules_mark
from armybuilder.builder.services.commands import Done


def accept_rules(editor: ArmyEditor, seen_mark: str) -> Done:
    """If the rules have changed again since the notice was drawn, it stays, and tells of that too."""
    if seen_mark == rules_mark(editor.army, editor.revision):
        editor.rule_changes = []
    return Done()
