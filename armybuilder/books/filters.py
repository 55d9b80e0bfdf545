"""Template filters for army lists."""

from django import template

from armybuilder.armies.loading import title_of

register = template.Library()
register.filter(title_of)
