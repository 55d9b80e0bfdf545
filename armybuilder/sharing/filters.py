"""Template filters for rosters, on screen and on paper."""

from weakref import WeakKeyDictionary

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.engine.roster import Card, Track

MOST_BOXES = 60  # in one track

register = template.Library()

_html_by_language: WeakKeyDictionary[Card, dict[str, SafeString]] = WeakKeyDictionary()


@register.filter
def card_html(card: Card) -> SafeString:
    """The HTML is kept for as long as the card itself is cached, which saves about a third of a roster page's time."""
    drawn = _html_by_language.setdefault(card, {})
    language = get_language()
    if language not in drawn:
        drawn[language] = render_to_string("core/unit_card.html", {"card": card})
    return drawn[language]


@register.filter
def at_most(number: int, most: int) -> int:
    return min(number, most)


@register.filter
def qr_code(link: str) -> SafeString:
    """Black on white in dark mode too, since cameras expect that."""
    svg = segno.make_qr(link, error="m").svg_inline(dark="#000", light="#fff", omitsize=True, svgclass="qr")
    labelled_tag = format_html('<svg role="img" aria-label="{}" ', _("QR code of the link"))
    return mark_safe(svg.replace("<svg ", labelled_tag, 1))


@register.filter
def is_too_long_to_tick(track: Track) -> bool:
    return track.boxes > MOST_BOXES


@register.filter
def tick_boxes(track: Track) -> SafeString:
    """A box for each step of the track, with no space between them. U is where a unit turns Unsteady."""
    numbers = range(1, track.boxes + 1)
    return mark_safe("".join('<i class="mark">U</i>' if number == track.mark else "<i></i>" for number in numbers))
