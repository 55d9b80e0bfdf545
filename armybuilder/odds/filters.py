"""Template filters for chances and shares."""

from django import template

from rules.engine.text import in_percent

register = template.Library()

_FLOAT_ERROR = 1e-12


@register.filter
def share_in_percent(share: float) -> str:
    """Unlike a chance, it can pass 100%."""
    return str(in_percent(round(100 * share))) if share >= 0.995 else percent(share)


@register.filter
def percent(chance: float) -> str:
    """In whole per cents, but never 0% or 100% unless it is certain."""
    if chance <= _FLOAT_ERROR:
        return str(in_percent(0))
    if chance >= 1 - _FLOAT_ERROR:
        return str(in_percent(100))
    if chance < 0.005:
        return f"<{in_percent(1)}"
    if chance >= 0.995:
        return f">{in_percent(99)}"
    return str(in_percent(round(100 * chance)))
