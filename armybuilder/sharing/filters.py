"""Template filters for rosters, on screen and on paper."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from armybuilder.games.regions import render_part
from rules.engine.roster import Card, Track

register = template.Library()


MOST_BOXES = 60


_drawn_cards: WeakKeyDictionary[Card, SafeString] = WeakKeyDictionary()


@register.filter
def drawn(card: Card) -> SafeString:
    """A card can be large, so its drawing is kept just as long as the card itself is remembered."""
    if (html := _drawn_cards.get(card)) is None:
        html = _drawn_cards[card] = render_part("core/unit_card.html", card=card)
    return html


@register.filter
def at_most(number: int, most: int) -> int:
    return min(number, most)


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
