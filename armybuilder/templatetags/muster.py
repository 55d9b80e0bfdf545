"""Template filters, built in to every template."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from weakref import WeakKeyDictionary

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from armybuilder.regions import render_part
from rules.roster import Card, Track
from rules.text import signed

register = template.Library()
register.filter(signed)

MOST_BOXES = 60

_drawn_cards: WeakKeyDictionary[Card, SafeString] = WeakKeyDictionary()


@register.filter
def points(number: float) -> str:
    """A victory score can end in a half."""
    return f"{int(number):,}½" if number % 1 else f"{int(number):,}"


@register.filter
def percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain, to within the error of floats."""
    if not 1e-12 < chance < 1 - 1e-12:
        return "0%" if chance < 0.5 else "100%"
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


@register.filter
def percent_points(chance: float) -> str:
    return f"{chance:.1%}"


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def each_as(views: Iterable[Hashable], template_name: str) -> SafeString:
    """A part for each view. Most chips, lines and rows are the same as on the last click, and are drawn just once."""
    return mark_safe("".join([_part(template_name, view) for view in views]))


@lru_cache(maxsize=8_192)
def _part(template_name: str, view: Hashable) -> SafeString:
    return render_part(template_name, view=view)


@register.filter
def drawn(card: Card) -> SafeString:
    """A card can be large, so its drawing is kept just as long as the card itself is remembered."""
    if (html := _drawn_cards.get(card)) is None:
        html = _drawn_cards[card] = render_part("parts/unit_card.html", card=card)
    return html


@register.filter
def at_most(number: int, most: int) -> int:
    return min(number, most)


@register.filter
def rank_lines(ranks: tuple[int, ...]) -> str:
    """An SVG path for the ranks behind the first. Dashes turn each line into its models."""
    return "".join(f"M0 {place}.5h{models}" for place, models in enumerate(ranks[1:], start=1))


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    """Black on white in dark mode too, since cameras expect that."""
    svg = segno.make_qr(link, error="m").svg_inline(dark="#000", light="#fff", omitsize=True, svgclass="qr")
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code of the link" ', 1))


@register.filter
def boxes(track: Track) -> SafeString:
    """Borders and not backgrounds, which printers drop. A track too long to tick gets a space to write in."""
    if track.boxes > MOST_BOXES:
        mark = f", U at {track.mark}" if track.mark else ""
        return mark_safe(f'<i class="write-in"></i> of {track.boxes}{mark}')
    before = (track.mark or track.boxes + 1) - 1
    return mark_safe(
        "<i></i>" * before + ('<i class="mark">U</i>' + "<i></i>" * (track.boxes - before - 1)) * bool(track.mark)
    )
