"""An event and its people, for the tests. They go through the pages, as their browsers would."""

from django.test import Client
from django.urls import reverse

from armybuilder.events.overview import overview_of
from armybuilder.events.services.armies import army_stamp
from armybuilder.events.services.results import result_stamp
from armybuilder.events.services.rounds import pairs_stamp
from armybuilder.models import Entrant, Event, Match
from tests.helpers import TUSKERS, WARRIORS, give_army

LEGAL = ({**WARRIORS, "copies": 2}, TUSKERS)  # 2,924 points
SETTINGS = {
    "name": "Winter Open", "game": "legions-of-battle", "date": "2030-01-05", "time_zone": "Europe/Berlin",
    "points_limit": "3,000", "planned_rounds": 3, "round_minutes": 120, "smashing": 3, "win": 3, "draw": 1, "loss": 0,
}  # fmt: skip


class Player:
    def __init__(self, club, name, client=None):
        self.client = client or Client()
        self.name = name
        self.club = club
        self.slug = self.client.post(club.joining, {"name": name}).url.split("/")[2]

    @property
    def entrant(self):
        return Entrant.objects.get(slug=self.slug)

    @property
    def match(self):
        """Their latest."""
        matches = Match.objects.filter(first__slug=self.slug) | Match.objects.filter(second__slug=self.slug)
        return matches.order_by("round__number").last()

    @property
    def opponent(self):
        match = self.match
        return self.club[(match.second if match.first.slug == self.slug else match.first).name]

    def url(self, route, *more):
        return reverse(f"events:{route}", args=[self.slug, *more])

    def page(self):
        return self.client.get(self.url("own-page")).text

    def hand_in(self, *units, **fields):
        self.army = give_army(self.client, *(units or LEGAL), **{"name": f"Host of {self.name}", **fields})
        return self.client.post(self.url("hand-in"), {"army": self.army.slug})

    def report(self, own, opponents):
        match = self.match
        first, second = (own, opponents) if match.first.slug == self.slug else (opponents, own)
        return self.client.post(self.url("score", match.slug), {"first": first, "second": second})


class Club:
    def __init__(self, names="", client=None, **settings):
        self.organiser = client or Client()
        self.settings = {**SETTINGS, **settings}
        self.slug = self.organiser.post(reverse("events:new"), self.settings).url.split("/")[2]
        self.players = {name: Player(self, name) for name in names.split()}

    def __getitem__(self, name):
        return self.players[name]

    @property
    def event(self):
        return Event.objects.get(slug=self.slug)

    @property
    def joining(self):
        return reverse("events:join", args=[self.event.join_token])

    @property
    def last_round(self):
        return self.event.rounds.last()

    @property
    def games(self):
        return list(self.last_round.matches.exclude(second=None).order_by("table"))

    @property
    def pairs(self):
        matches = self.last_round.matches.all()
        return {frozenset(side.name for side in (match.first, match.second) if side) for match in matches}

    @property
    def points(self):
        return {line.player.name: line.points for line in overview_of(self.event).standings}

    def url(self, route, *more):
        return reverse(f"events:{route}", args=[self.slug, *more])

    def public(self, route, *more):
        return reverse(f"events:{route}", args=[self.event.share_token, *more])

    def post(self, route, *more, follow=False, **data):
        return self.organiser.post(self.url(route, *more), data, follow=follow)

    def change(self, **settings):
        seen = self.organiser.get(self.url("settings")).context["form"].initial["seen"]
        return self.post("settings", **{**self.settings, "seen": seen, **settings})

    def review(self, name, verdict, note=""):
        return self.post("player", self[name].slug, verdict=verdict, note=note, seen=army_stamp(self[name].entrant))

    def draw(self):
        return self.post("draw", number=self.event.rounds.filter(is_published=True).count() + 1, follow=True)

    def start_round(self, **options):
        self.draw()
        self.post("publish", self.last_round.slug, seen=pairs_stamp(self.last_round), clock="on", **options)

    def overrule(self, match, first, second, **more):
        match.refresh_from_db()
        return self.post("result", match.slug, first=first, second=second, **{"seen": result_stamp(match), **more})

    def play_round(self, **options):
        """The first player of each game wins it."""
        self.start_round(**options)
        for match in self.games:
            self.overrule(match, 1_000 + match.table, 600)
