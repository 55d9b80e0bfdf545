"""Asks of the server what a battle's page would."""

import json
import re
from itertools import count

from django.urls import reverse

from armybuilder.battles.loading import log_of
from armybuilder.models import Battle
from tests.helpers import url

_tap_ids = count()


def start(client, army, **form):
    client.post(url("battles:new", army), form)
    return Battle.objects.last()


def log_in(battle):
    with log_of(Battle.objects.get(pk=battle.pk)) as log:
        return log


class Phone:
    """One player's, at one battle."""

    def __init__(self, client, battle):
        self.client = client
        self.battle = battle

    @property
    def log(self):
        return log_in(self.battle)

    def address(self, route):
        return reverse(f"battles:{route}", args=[self.battle.slug])

    def join(self):
        return self.client.post(reverse("battles:join", args=[self.battle.join_token]))

    def leave_or_delete(self):
        return self.client.post(self.address("delete"))

    def tap(self, do, **fields):
        return self.send(json.dumps({"id": f"tap{next(_tap_ids)}", "do": do, **fields}))

    def send(self, text, **options):
        return self.client.post(self.address("tap"), {"tap": text}, **options)

    def old_tap(self, do, **fields):
        """As format 1's page sent it."""
        return self.client.post(self.address("old-tap"), {"id": f"tap{next(_tap_ids)}", "do": do, **fields})

    def news(self, **query):
        return self.client.get(self.address("news"), query).json()

    def page(self):
        return self.client.get(self.address("battle"))

    def page_data(self):
        return self.page().context["battle_data"]

    def result_page(self):
        return self.client.get(reverse("battles:result", args=[self.battle.share_token]))


def words_of(response):
    """A page's text, with no markup and on one line."""
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())
