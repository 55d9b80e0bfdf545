"""A row of tests/route_table.py, and the short ways to write one."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

from django.test import Client

from tests.helpers import yes_to

ANYONE = "anyone"  # or anyone who has the link
OWNER = "owner"
ACCOUNT = "account"  # a signed-in player, for their own account


@dataclass(frozen=True)
class Route:
    name: str
    method: str
    address: str  # a format string over `site`
    status: int
    who: str
    data: Callable | dict | str | None = None  # a form, a function from the Site to one, or a JSON body
    writes: bool = False  # to the tables of what players make
    needs: tuple[str, ...] = ()  # things of the Site's that the page lists
    is_command: bool = False  # sent by the outbox, from the army's page

    def __str__(self):
        return f"{self.method}-{self.name}"

    def prepare(self, site):
        """Makes what the request needs, and returns a function that sends it: as the site's player, or as another."""
        for thing in self.needs:
            getattr(site, thing)
        if self.who == ACCOUNT:
            site.sign_in()
        address = self.address.format(site=site)
        data = self.data(site) if callable(self.data) else self.data
        options = {"content_type": "application/json"} if isinstance(data, str) else {}
        if self.is_command:
            data = {"id": "1", **(data or {})}
            options["headers"] = {"HX-Request": "true", "HX-Current-URL": f"http://testserver/armies/{site.slug}/"}

        def send(client=None, method=self.method, follow=False):
            if client is None:
                client = Client()  # a copy, so that signing in or out leaves the site's own as it was
                client.cookies = deepcopy(site.client.cookies)
            if method == "GET":
                return client.get(address, follow=follow)
            return client.post(address, data, follow=follow, **options)

        send.address = address
        return send


def page(name, address, who, needs=()):
    return Route(name, "GET", address, 200, who, needs=needs)


def action(name, address, who, data=None, status=302, writes=True):
    return Route(name, "POST", address, status, who, data, writes)


def asked_first(name, address):
    """The yes to a page that asks."""
    return action(name, address, OWNER, lambda site: yes_to(site.client.post(address.format(site=site))))


def question(name, address):
    """The page that asks, and the yes to it."""
    return [page(name, address, OWNER), asked_first(name, address)]


def command(name, address, data=None):
    return Route(name, "POST", address, 200, OWNER, data, writes=True, is_command=True)
