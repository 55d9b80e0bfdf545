"""Template filters for chances."""

from django import template

register = template.Library()


@register.filter
def percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain, to within the error of floats."""
    if not 1e-12 < chance < 1 - 1e-12:
        return "0%" if chance < 0.5 else "100%"
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


@register.filter
def percent_points(chance: float) -> str:
    return f"{chance:.1%}"
