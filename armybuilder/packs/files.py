"""A pack's part of Download everything."""

from armybuilder.games.army_file import write_army_file
from armybuilder.games.registry import DEFAULT
from armybuilder.models import Pack
from armybuilder.packs.describing import sentences_of
from rules.catalogue import current_revision
from rules.engine.packs import RulePack, under_pack


def as_army_file(rules: RulePack) -> str:
    """An empty army under the pack, which any site can import, and make a pack of again."""
    army = under_pack(DEFAULT.army_model(name=rules.name), rules)
    return write_army_file(army, DEFAULT.catalogue(current_revision()))


def as_text(pack: Pack) -> str:
    """It names the army books too, which an army file does not."""
    lines = [pack.rules.title, pack.get_absolute_url(), "", *sentences_of(pack.rules)]
    return "".join(f"{line}\n" for line in lines)
