"""Changes to army books."""

import secrets

from django.utils.text import slugify

from armybuilder.armies.loading import design_of
from armybuilder.armies.services import create_army
from armybuilder.models import Army


def publish_list(army_list: Army) -> Army:
    """A copy becomes a starter list."""
    design = design_of(army_list, army_list.units.all())
    key = f"{slugify(str(design.title))[:19] or 'list'}-{secrets.token_hex(3)}"
    return create_army(None, design, starter=key, share_token=key)
