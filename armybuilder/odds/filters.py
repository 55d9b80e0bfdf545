"""Template filters for chances and shares."""

from django import template

register = template.Library()

_FLOAT_ERROR = 1e-12


@register.filter
def share_in_percent(share: float) -> str:
    """Unlike a chance, it can pass 100%."""
    return f"{share:.0%}" if share >= 0.995 else percent(share)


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
