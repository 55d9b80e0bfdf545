"""The events of a Site, for tests/route_table.py. Its player organises each, and plays in it."""

from functools import cached_property

from django.test import Client

from armybuilder.models import Pack
from tests.events.club import SETTINGS, Club, Player

IN_DIGITS = {**SETTINGS, "name": "9", "time_zone": "UTC"}


class SiteEvent(Club):
    """Before its first round. Players 1 and 2 have handed in the site's army."""

    def __init__(self, site, **settings):
        super().__init__(client=site.client, **{**IN_DIGITS, **settings})
        self.own = self.players["1"] = Player(self, "1", site.client)
        self.other = self.players["2"] = Player(self, "2", Client())
        self.own.client.post(self.own.url("hand-in"), {"army": site.slug})
        self.other.client.post(self.other.url("hand-in"), {"link": site.army.share_token})


class SiteEvents:
    def __init__(self, site):
        self.site = site

    @cached_property
    def open(self):
        return SiteEvent(self.site)

    @cached_property
    def others(self):
        """Another guest's."""
        return Club(**IN_DIGITS)

    @cached_property
    def with_an_old_pack(self):
        pack = Pack.objects.create(document={"name": "8"})
        event = SiteEvent(self.site, pack=pack.token)
        Pack.objects.filter(pk=pack.pk).update(document={"name": "8", "max_copies": 1})
        return event

    @cached_property
    def drawn(self):
        """With four players. `stranger` is not the opponent of the site's."""
        event = SiteEvent(self.site)
        event.players |= {name: Player(event, name) for name in "34"}
        event.draw()
        event.stranger = next(each for each in event.players.values() if each not in (event.own, event.own.opponent))
        return event

    @cached_property
    def playing(self):
        event = SiteEvent(self.site)
        event.start_round(reveal="on")
        return event

    @cached_property
    def played(self):
        event = SiteEvent(self.site)
        event.play_round(reveal="on")
        return event
