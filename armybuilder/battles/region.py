"""The parts of a page that a write can change. The browser says which it holds, and gets only those that differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString


def render_part(template_name: str, **values: object) -> SafeString:
    """Numbers are not localised, since many stand in attributes. The `points` filter formats those that are read."""
    template = Engine.get_default().get_template(template_name)
    return template.render(Context(values, use_l10n=False))


@dataclass(frozen=True)
class Region:
    """`view` is all that the template may show, and its repr must tell any two views apart."""

    name: str
    template: str
    view: object

    @property
    def element_id(self) -> str:
        return f"r-{self.name}"

    @cached_property
    def digest(self) -> str:
        return blake2b(repr(self.view).encode(), digest_size=6).hexdigest()

    def html(self) -> SafeString:
        """As part of a whole page."""
        return format_html('<div id="{}" data-digest="{}">{}</div>', self.element_id, self.digest, self._content())

    def replacement_html(self) -> SafeString:
        """As part of a reply. The page's script defines the swap called "region"."""
        return format_html(
            '<div id="{}" data-digest="{}" hx-swap-oob="region">{}</div>', self.element_id, self.digest, self._content()
        )

    def _content(self) -> SafeString:
        return render_part(self.template, view=self.view)


def by_name(regions: Iterable[Region]) -> dict[str, Region]:
    return {region.name: region for region in regions}


def changed_html(regions: Iterable[Region], held: str) -> str:
    """`held` lists the regions that the page has, as in "r-headline:DIGEST r-bill:DIGEST"."""
    on_the_page = set(held.split())
    changed = [region for region in regions if f"{region.element_id}:{region.digest}" not in on_the_page]
    return "".join(region.replacement_html() for region in changed)
