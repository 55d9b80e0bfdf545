"""Template filters, built in to every template."""

from functools import lru_cache

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from rules.roster import Track
from rules.text import signed

register = template.Library()
register.filter(signed)

MOST_BOXES = 60


@register.filter
def points(number: int) -> str:
    return f"{number:,}"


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
