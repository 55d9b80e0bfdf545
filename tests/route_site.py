"""What the requests of tests/route_table.py are made to."""

import json
import secrets
from functools import cached_property

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from armybuilder.accounts.first_admin import setup_path
from armybuilder.armies.loading import load
from armybuilder.armies.services import put_in_bin
from armybuilder.battles.services import start_battle
from armybuilder.core import guests
from armybuilder.editions.publishing import publish
from armybuilder.figures.lines import Line
from armybuilder.figures.services import Recount, record
from armybuilder.models import Army, new_token
from armybuilder.sharing.snapshots import to_snapshot
from rules.engine.figures import Owned
from tests.events.site import SiteEvents
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, give_army

PASSWORD = "a long enough password"
NEW_PACK = {"name": "9", "version": 1, "points_limit": "2,000", "banned": "traits/flying", "books": "dwarf-holds"}
ARMY_FILE = json.dumps({"units": [{"race": "Elf"}]})


class Site:
    """One player and their things, each made when it is first asked for. Their own words are only digits."""

    def __init__(self, units=3, armies=1):
        self.client = Client()
        self.client.cookies[guests.COOKIE] = secrets.token_hex(24)
        designs = [{**design, "name": "", "notes": "", "extras": []} for design in (WARRIORS, TUSKERS, RUNECALLER)]
        for _ in range(armies):
            self.army = give_army(self.client, *(designs * units)[:units], name="1", points_limit=1_500 * units)
        self.slug = self.army.slug
        self.unit = self.army.units.last()
        self.events = SiteEvents(self)

    def sign_in(self):
        self.client.post("/account/sign-in/", {"username": self.user.username, "password": PASSWORD})

    @cached_property
    def user(self):
        return User.objects.create_user(str(self.army.pk), f"{self.army.pk}@0.00", PASSWORD)

    @cached_property
    def binned(self):
        army = give_army(self.client, *[{"race": "Elf"}] * self.army.units.count())
        put_in_bin(army)
        return army

    @cached_property
    def lost(self):
        """Another guest's, with an edit link of format 1."""
        army = give_army(Client(), *[{"race": "Elf"}] * self.army.units.count(), name="4")
        Army.objects.filter(pk=army.pk).update(recovery_token=new_token(), edit_link_recovers=True)
        return Army.objects.get(pk=army.pk)

    @cached_property
    def recovery_link(self):
        return self.client.post(f"/armies/{self.slug}/share/recovery-link/")

    @cached_property
    def held(self):
        self.client.post(f"/e/{self.lost.edit_token}/")
        return self.lost

    @cached_property
    def figures(self):
        """Of every troop type of the starter book, and of a book that has gone."""
        troop_types = [(self.starter.book_key, troop.key) for troop in load(self.starter).design.units]
        lines = [Line(key, "5", "6", "", Owned(0, 0, 4)) for key in [*troop_types, ("gone", "gone")]]
        return record(self.army.owner, [Recount(line, line.blank, Owned(16, 4, 4)) for line in lines])

    @cached_property
    def frozen(self):
        self.client.post(f"/armies/{self.slug}/freeze/")
        return self.army.frozen.get()

    @cached_property
    def battle(self):
        self.client.post(f"/armies/{self.slug}/play/", {"link": self.army.share_token})
        return self.army.owner.battles.get()

    @cached_property
    def others_battle(self):
        """Another guest's, which nobody has joined."""
        snapshot = to_snapshot(load(self.lost))
        return start_battle(self.lost.owner, snapshot, snapshot)

    @cached_property
    def event(self):
        return self.events.playing

    @cached_property
    def signed_side(self):
        return self.client.get(f"/armies/{self.slug}/side/").json()["signed"]

    @cached_property
    def starter(self):
        return Army.objects.get(starter="dwarf-holds")

    @cached_property
    def book(self):
        """It is published, and has a trait that the site's unit has too."""
        self.client.post(f"/armies/{self.slug}/units/{self.unit.pk}/invent/trait/", {"name": "5", "book": "new"})
        book = self.army.owner.armies.get(game__endswith="/list")
        self.client.post(f"/armies/{book.slug}/editions/")
        return book

    @cached_property
    def draft(self):
        return give_army(self.client, {"race": "Elf"}, type="list", name="8")

    @cached_property
    def offered(self):
        return self.client.post(f"/armies/{self.book.slug}/editions/offer/")

    @cached_property
    def invention(self):
        return next(iter(self.book.inventions))

    @cached_property
    def update(self):
        return self.client.get(f"/armies/{self.slug}/update/{self.book.slug}/").context["update"].key

    @cached_property
    def followed(self):
        return self.client.post("/r/dwarf-holds/follow/")

    @cached_property
    def followed_and_deleted(self):
        """The link of its edition."""
        book = give_army(Client(), {"race": "Elf"}, type="list", name="6")
        edition = publish(book)
        self.client.post(f"/r/{book.share_token}/follow/")
        book.delete()
        return edition.rows.share_token

    @cached_property
    def pack(self):
        """The site's army follows it."""
        self.client.post("/packs/new/", NEW_PACK)
        pack = self.army.owner.packs.get()
        self.client.post(f"/armies/{self.slug}/pack/", {"link": pack.token})
        return pack

    @cached_property
    def step_to_undo(self):
        self.client.post(f"/armies/{self.slug}/units/{self.unit.pk}/duplicate/", {"id": "done"})
        return self.army.steps.get().number

    @cached_property
    def step_to_redo(self):
        self.client.post(f"/armies/{self.slug}/undo/", {"id": "undone", "step": self.step_to_undo})
        return self.step_to_undo

    @cached_property
    def row(self):
        self.client.post(
            f"/armies/{self.slug}/units/{self.unit.pk}/add-row/", {"id": "row", "rows": "extras", "row": "1"}
        )
        return "1"

    @cached_property
    def proposal(self):
        page = self.client.get(f"/armies/{self.slug}/finish/?list={self.starter.slug}&copies=12")
        return page.context["proposals"][0].key

    @cached_property
    def import_digest(self):
        return self.client.post("/import/", {"text": ARMY_FILE}).context["digest"]

    @cached_property
    def reset_link(self):
        """Django moves the emailed token into the session, and sends the browser here."""
        user_id = urlsafe_base64_encode(force_bytes(self.user.pk))
        return self.client.get(f"/account/reset/{user_id}/{default_token_generator.make_token(self.user)}/").url

    @cached_property
    def setup_link(self):
        return setup_path()
