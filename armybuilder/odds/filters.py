"""Template filters for chances."""

from django import template

register = template.Library()

_FLOAT_ERROR = 1e-12


@register.filter
def percent(chance: float) -> str:
    """In whole per cents, but never 0% or 100% unless it is certain."""
    if chance <= _FLOAT_ERROR:
        return "0%"
    if chance >= 1 - _FLOAT_ERROR:
        return "100%"
    if chance < 0.005:
        return "<1%"
    if chance >= 0.995:
        return ">99%"
    return f"{chance:.0%}"
