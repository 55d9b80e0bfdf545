"""A template tag for the home page, whose view knows nothing of battles."""

from django import template
from django.http import HttpRequest

from armybuilder.battles.listing import Listed, listed
from armybuilder.core.access import battles_of, existing_owner

RECENT_BATTLES = 6

register = template.Library()


@register.simple_tag
def recent_battles(request: HttpRequest) -> list[Listed]:
    player = existing_owner(request)
    return listed(player, battles_of(player)[:RECENT_BATTLES])
