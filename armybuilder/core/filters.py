"""Template filters that any page may use."""

from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from armybuilder.core.forms import new_command_id
from rules.engine.roster import in_points
from rules.engine.text import signed

register = template.Library()
register.filter(signed)
register.filter(in_points)


@register.simple_tag
def command_id() -> SafeString:
    """For a form that makes something, so that a second tap is the same command."""
    return format_html('<input type="hidden" name="command_id" value="{}">', new_command_id())


@register.filter
def on_date(moment: datetime) -> SafeString:
    """static/js/page.js puts it in the reader's own zone."""
    return _time_element(moment, "date", date_format(moment, "j M Y"))


@register.filter
def at_time(moment: datetime) -> SafeString:
    return _time_element(moment, "time", date_format(moment, "j F Y, H:i"))


def _time_element(moment: datetime, detail: str, text: str) -> SafeString:
    in_utc = _("%(time)s UTC") % {"time": text}
    return format_html('<time datetime="{}" data-with="{}">{}</time>', moment.isoformat(), detail, in_utc)


@register.filter
def points(number: float) -> str:
    """With thousands marks. A victory score can end in a half."""
    half = "½" if number % 1 else ""
    return f"{int(number):,}{half}"


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def rank_lines(ranks: tuple[int, ...]) -> str:
    """An SVG path for the ranks behind the first. Dashes turn each line into its models."""
    return "".join(f"M0 {place}.5h{models}" for place, models in enumerate(ranks[1:], start=1))
