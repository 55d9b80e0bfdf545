"""Stores the packs that Muster ships. Each one's token is its file's name, so its link is the same on every site."""

from armybuilder.models import Pack
from rules.engine import DATA
from rules.engine.packs import RulePack

EXAMPLES = ("small-game", "no-magic", "tight-tournament")  # in the order in which they are offered


def seed_example_packs(**_signal: object) -> None:
    held = set(Pack.objects.filter(token__in=EXAMPLES).values_list("token", flat=True))
    for token in EXAMPLES:
        if token not in held:
            rules = RulePack.model_validate_json((DATA / "packs" / f"{token}.json").read_bytes())
            Pack.objects.create(token=token, document=Pack.document_of(rules))
