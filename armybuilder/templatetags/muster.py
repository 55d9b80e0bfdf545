"""Template filters, built in to every template."""

from django import template

register = template.Library()


@register.filter
def points(number: int) -> str:
    return f"{number:,}"


@register.filter
def times(count: int) -> range:
    return range(count)
