"""The parts of a page that a write can change. The browser says which it holds, and gets only those that differ."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe

_as_text = json.JSONEncoder(default=repr, check_circular=False).encode  # quicker than the repr of a NamedTuple


def render_part(template: str, **values: object) -> SafeString:
    # Localising each number is slow, and Muster formats its own.
    return Engine.get_default().get_template(template).render(Context(values, use_l10n=False))


@dataclass(frozen=True)
class Region:
    """`view` is all that the template may show, and its JSON, or else its repr, must tell any two views apart."""

    name: str
    template: str
    view: object

    @cached_property
    def digest(self) -> str:
        return blake2b(_as_text(self.view).encode(), digest_size=6).hexdigest()

    def html(self, out_of_band: bool = False) -> SafeString:
        swap = ' hx-swap-oob="region"' if out_of_band else ""
        inner = render_part(self.template, view=self.view)
        return mark_safe(f'<div id="r-{self.name}" data-digest="{self.digest}"{swap}>{inner}</div>')


def by_name(regions: Iterable[Region]) -> dict[str, Region]:
    return {region.name: region for region in regions}


def changed_html(regions: Iterable[Region], held: str) -> str:
    digests = set(held.split())
    return "".join(region.html(True) for region in regions if f"r-{region.name}:{region.digest}" not in digests)
