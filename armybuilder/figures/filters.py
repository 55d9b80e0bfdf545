"""A template tag for a book's shared page, whose view knows nothing of figures."""

from django import template
from django.http import HttpRequest

from armybuilder.core.access import is_visitor
from armybuilder.models import OwnedFigures

register = template.Library()


@register.simple_tag
def has_figures_of(request: HttpRequest, book_key: str) -> bool:
    """Of the visitor, and never of the book's author."""
    return OwnedFigures.objects.filter(is_visitor(request, "owner"), book_key=book_key, owned__gt=0).exists()
