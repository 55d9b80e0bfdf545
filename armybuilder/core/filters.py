"""Template filters that any page may use."""

from datetime import date, datetime

from django import template
from django.conf import settings
from django.utils.formats import date_format, get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armybuilder.core.forms import new_command_id
from rules.engine.messages import figure
from rules.engine.roster import in_points
from rules.engine.shipped_notes import as_read
from rules.engine.text import signed

register = template.Library()
register.filter(signed)
register.filter(in_points)
register.filter(as_read)


@register.simple_tag
def command_id() -> SafeString:
    """For a form that makes something, so that a second tap is the same command."""
    return format_html('<input type="hidden" name="command_id" value="{}">', new_command_id())


@register.simple_tag
def languages_on_offer() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return settings.LANGUAGES


@register.simple_tag
def colon() -> str:
    """French puts a space before it."""
    return pgettext("after a label", ":")


@register.simple_tag
def thousands_mark() -> str:
    return str(get_format("THOUSAND_SEPARATOR"))


@register.filter
def day(when: date) -> str:
    return date_format(when, pgettext("date format", "j F Y"))


@register.filter
def short_day(when: date) -> str:
    return date_format(when, pgettext("date format", "j M Y"))


def day_and_time(moment: datetime) -> str:
    return date_format(moment, pgettext("date format", "j F Y, H:i"))


@register.filter
def on_date(moment: datetime) -> SafeString:
    """static/js/page.js puts it in the reader's own zone."""
    return _time_element(moment, "date", short_day(moment))


@register.filter
def at_time(moment: datetime) -> SafeString:
    return _time_element(moment, "time", day_and_time(moment))


def _time_element(moment: datetime, detail: str, text: str) -> SafeString:
    in_utc = _("%(time)s UTC") % {"time": text}
    return format_html('<time datetime="{}" data-with="{}">{}</time>', moment.isoformat(), detail, in_utc)


@register.filter
def points(number: float) -> str:
    """With thousands marks. A victory score can end in a half."""
    half = "½" if number % 1 else ""
    return f"{figure(int(number))}{half}"


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def rank_lines(ranks: tuple[int, ...]) -> str:
    """An SVG path for the ranks behind the first. Dashes turn each line into its models."""
    return "".join(f"M0 {place}.5h{models}" for place, models in enumerate(ranks[1:], start=1))
