"""Which armies an odds page is about. `a` and `b` name the two sides', and `link` is one that has been pasted."""

from dataclasses import dataclass

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.core.links import token_in
from armybuilder.models import Army, Edition
from armybuilder.odds.sources import Group, Source, find_sources

MOST_LINKS_KEPT = 10


class SourceKeyField(forms.Field):
    """A source's key, bare or in a link. It is None if left blank, and "" for text that holds no key."""

    def to_python(self, value: str | None) -> str | None:
        if not value or not value.strip():
            return None
        return token_in(value)


@dataclass(frozen=True)
class ChosenSources:
    on_offer: list[Source]
    first: Source
    second: Source
    second_was_found: bool  # and is no stand-in
    faults: list[str]
    link: str  # as it was pasted
    link_was_taken: bool

    @property
    def links(self) -> str:
        """The keys of the armies that came by a link. The page sends them back, so that they stay in the menu."""
        return " ".join(source.key for source in self.on_offer if source.group is Group.SHARED)

    @property
    def spare_links(self) -> dict[str, str]:
        """A query for those of them that are on neither side."""
        spare = [key for key in self.links.split() if key not in (self.first.key, self.second.key)]
        return {"links": " ".join(spare)} if spare else {}

    @property
    def named_enemy(self) -> Source | None:
        """The second, if it is one that the player asked for and it has units."""
        if self.second_was_found and self.second.stands:
            return self.second
        return None


class SourcesForm(forms.Form):
    a = SourceKeyField(required=False)
    b = SourceKeyField(required=False)
    link = SourceKeyField(required=False)
    links = forms.Field(required=False)

    def chosen_sources(self, own_armies: QuerySet[Army], followed: QuerySet[Edition]) -> ChosenSources:
        """A pasted link becomes the second side. Another army stands in for one that cannot be found."""
        self.full_clean()
        kept = [token_in(key) for key in (self.cleaned_data.pop("links") or "").split()[-MOST_LINKS_KEPT:]]
        asked = {name: key for name, key in self.cleaned_data.items() if key is not None}
        on_offer = find_sources(own_armies, followed, tokens=[*kept, *asked.values()])
        found = {name: on_offer[key] for name, key in asked.items() if key in on_offer}
        missing = asked.keys() - found.keys()
        if "link" in found:
            missing.discard("b")  # the link takes its place, so nothing stands in

        faults = []
        if "a" in missing or "b" in missing:
            faults.append(_("One of those armies is not yours, or is no longer shared, so another stands in for it."))
        if "link" in missing:
            faults.append(
                _("That is not the read-only link or the frozen link of a Legions of Battle army or book here.")
            )

        samples = [source for source in on_offer.values() if source.group is Group.SAMPLES]
        return ChosenSources(
            on_offer=list(on_offer.values()),
            first=found.get("a") or next(source for source in on_offer.values() if source.stands),
            second=found.get("link") or found.get("b") or samples[1],
            second_was_found="b" in found or "link" in found,
            faults=faults,
            link=self["link"].data or "",
            link_was_taken="link" in found,
        )
