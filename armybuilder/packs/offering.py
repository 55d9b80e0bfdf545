"""The packs that a player can choose from."""

import re

from django.db.models import QuerySet

from armybuilder.core.links import token_in
from armybuilder.models import Owner, Pack

_TOKEN = re.compile(r"(?:^|/p/)([\w-]{1,26})(?:[/?#]|$)", re.ASCII)


def own_packs(owner: Owner | None) -> QuerySet[Pack]:
    """The last changed comes first."""
    return owner.packs.order_by("-updated") if owner else Pack.objects.none()


def example_packs() -> QuerySet[Pack]:
    return Pack.objects.filter(owner=None).order_by("pk")


def packs_for(owner: Owner | None) -> list[Pack]:
    """Their own, and then Muster's examples."""
    return [*own_packs(owner), *example_packs()]


def pack_in(text: str) -> Pack | None:
    """From a pasted link, or a bare token."""
    token = token_in(text, _TOKEN)
    return Pack.objects.filter(token=token).first() if token else None
