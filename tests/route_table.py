"""For each route and each method that it takes: a request that does its work, who may make it, and its status.

The addresses are written out because players bookmark them. A new route needs its line here.
"""

import json
import secrets
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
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
from armybuilder.models import Army, new_token
from armybuilder.sharing.snapshots import to_snapshot
from tests.helpers import RUNECALLER, TUSKERS, WARRIORS, give_army, yes_to

PASSWORD = "a long enough password"
NEW_PASSWORD = "another long password"
ARMY_FILE = json.dumps({"units": [{"race": "Elf"}]})
MELEE = json.dumps({"type": "melee", "attacker": {"unit": {"race": "Orc"}}, "defender": {"unit": {"race": "Elf"}}})

ANYONE = "anyone"  # or anyone who has the link
OWNER = "owner"
ACCOUNT = "account"  # a signed-in player, for their own account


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


def command(name, address, data=None):
    return Route(name, "POST", address, 200, OWNER, data, writes=True, is_command=True)


ARMY = "/armies/{site.slug}/"
UNIT = "/armies/{site.slug}/units/{site.unit.pk}/"
BOOK = "/armies/{site.book.slug}/"
INVENTION = BOOK + "inventions/{site.invention}/"
BATTLE = "/battles/{site.battle.slug}/"
JOINING = "/j/{site.others_battle.join_token}/"
SHARED = "/r/{site.army.share_token}/"
FINISH = ARMY + "finish/?list={site.starter.slug}&copies=12"
NEW_TRAIT = {"name": "7"}
RENAMING = {"field": "name", "text": "2"}
OLD_SAVE = {"tab": "t", "turn": 1, "version": 1, "fields": "name", "name": "2"}
WOUND = {"id": "1", "do": "wound", "amount": 1}
NEW_ACCOUNT = {"username": "0", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def troop_type(site):
    return {"troop_type": f"{site.starter.slug}:{load(site.starter).design.units[0].key}"}


def edited_trait(site):
    form = site.client.get(INVENTION.format(site=site)).context["form"]
    return {**NEW_TRAIT, "was": form.digest_seen}


def begun_on_a_phone(site):
    return {"battle": f"{site.army.pk:012x}", "own": site.signed_side, "enemy": site.signed_side}


def credentials(site):
    return {"username": site.user.username, "password": PASSWORD}


ROUTES = [
    page("healthz", "/healthz", ANYONE),
    # armies
    page("armies:home", "/", ANYONE, needs=("binned", "battle")),
    page("armies:bin", "/bin/", ANYONE, needs=("binned",)),
    action("armies:new", "/armies/new/", ANYONE),
    action("armies:copy-sample", "/samples/dwarf-holds/", ANYONE),
    action("armies:duplicate", ARMY + "duplicate/", OWNER),
    action("armies:delete", ARMY + "delete/", OWNER),
    action("armies:restore", "/armies/{site.binned.slug}/restore/", OWNER),
    action("armies:delete-for-good", "/armies/{site.binned.slug}/delete-for-good/", OWNER),
    # builder
    page("builder:army", ARMY, OWNER),
    page("builder:unit", UNIT, OWNER),
    command("builder:set-setting", ARMY + "set/", {**RENAMING, "was": "1"}),
    command("builder:set-field", UNIT + "set/", RENAMING),
    command("builder:add-row", UNIT + "add-row/", {"rows": "extras", "row": "1"}),
    command("builder:remove-row", UNIT + "remove-row/", lambda site: {"rows": "extras", "row": site.row}),
    command("builder:undo", ARMY + "undo/", lambda site: {"step": site.step_to_undo}),
    command("builder:redo", ARMY + "redo/", lambda site: {"step": site.step_to_redo}),
    command("builder:accept-rules", ARMY + "accept-rules/", {"revision": "1"}),
    command("builder:add-unit", ARMY + "units/new/", {"category": "common"}),
    command("builder:duplicate-unit", UNIT + "duplicate/"),
    command("builder:move-unit", UNIT + "move/", {"direction": "up"}),
    command("builder:remove-unit", UNIT + "remove/"),
    action("builder:old-save-army", ARMY + "save/", OWNER, OLD_SAVE, status=422, writes=False),
    action("builder:old-save-unit", UNIT + "save/", OWNER, OLD_SAVE, status=422, writes=False),
    # books
    page("books:index", "/lists/", ANYONE),
    page("books:pick", ARMY + "add/common/", OWNER),
    page("books:save-unit", UNIT + "to-list/", OWNER),
    page("books:finish", FINISH, OWNER),
    action("books:build", "/r/dwarf-holds/build/", ANYONE),
    command("books:add-unit", ARMY + "units/from-list/", troop_type),
    action("books:save-unit", UNIT + "to-list/", OWNER, {"name": "3"}),
    action("books:finish", FINISH, OWNER, lambda site: {"proposal": site.proposal}),
    action("books:follow", "/r/dwarf-holds/follow/", ANYONE),
    page("books:stop-following", "/r/{site.followed_and_deleted}/stop-following/", ANYONE),
    Route("books:stop-following", "POST", "/r/dwarf-holds/stop-following/", 302, ANYONE, None, True, ("followed",)),
    page("books:editions", BOOK + "editions/", OWNER),
    action("books:editions", "/armies/{site.draft.slug}/editions/", OWNER),
    action("books:offer", BOOK + "editions/offer/", OWNER),
    Route("books:withdraw", "POST", BOOK + "editions/withdraw/", 302, OWNER, None, True, ("offered",)),
    page("books:update", ARMY + "update/{site.book.slug}/", OWNER),
    action("books:update", ARMY + "update/{site.book.slug}/", OWNER, lambda site: {"update": site.update}),
    # inventing
    page("inventing:index", BOOK + "inventions/", OWNER),
    page("inventing:new", "/invent/realm/", ANYONE),
    page("inventing:for-book", BOOK + "invent/item/", OWNER),
    page("inventing:for-unit", UNIT + "invent/race/", OWNER),
    page("inventing:edit", INVENTION, OWNER),
    page("inventing:edit-for-unit", UNIT + "inventions/{site.invention}/", OWNER),
    action("inventing:new", "/invent/trait/", ANYONE, NEW_TRAIT),
    action("inventing:for-book", BOOK + "invent/trait/", OWNER, NEW_TRAIT),
    action("inventing:for-unit", UNIT + "invent/trait/", OWNER, NEW_TRAIT),
    action("inventing:edit", INVENTION, OWNER, edited_trait),
    action("inventing:edit-for-unit", UNIT + "inventions/{site.invention}/", OWNER, edited_trait),
    action("inventing:remove", INVENTION + "remove/", OWNER),
    action("inventing:bring-back", INVENTION + "bring-back/", OWNER),
    # sharing
    page("sharing:share", ARMY + "share/", OWNER, needs=("frozen",)),
    page("sharing:print", ARMY + "print/", OWNER),
    page("sharing:roster", SHARED, ANYONE),
    page("sharing:print-shared", SHARED + "print/", ANYONE),
    page("sharing:frozen", "/f/{site.frozen.token}/", ANYONE),
    page("sharing:print-frozen", "/f/{site.frozen.token}/print/", ANYONE),
    page("sharing:edit-link", "/e/{site.starter.edit_token}/", ANYONE),
    action("sharing:edit-link", "/e/{site.starter.edit_token}/", ANYONE),
    page("sharing:recovery-link", "/k/{site.lost.recovery_token}/", ANYONE),
    page("sharing:frozen-list", "/frozen/", ANYONE, needs=("frozen",)),
    action("sharing:recovery-link", "/k/{site.lost.recovery_token}/", ANYONE),
    page("sharing:replace-share-link", ARMY + "share/link/", OWNER),
    page("sharing:turn-off-share-link", ARMY + "share/link/off/", OWNER),
    page("sharing:reset-edit-link", ARMY + "share/edit-link/", OWNER),
    page("sharing:leave", "/armies/{site.held.slug}/leave/", OWNER),
    page("sharing:take-over", "/armies/{site.held.slug}/take-over/", OWNER),
    page("sharing:make-recovery-link", ARMY + "share/recovery-link/", OWNER, needs=("recovery_link",)),
    asked_first("sharing:replace-share-link", ARMY + "share/link/"),
    asked_first("sharing:turn-off-share-link", ARMY + "share/link/off/"),
    asked_first("sharing:reset-edit-link", ARMY + "share/edit-link/"),
    asked_first("sharing:leave", "/armies/{site.held.slug}/leave/"),
    asked_first("sharing:take-over", "/armies/{site.held.slug}/take-over/"),
    action("sharing:make-recovery-link", ARMY + "share/recovery-link/", OWNER),
    action("sharing:freeze", ARMY + "freeze/", OWNER),
    action("sharing:copy-shared", SHARED + "copy/", ANYONE),
    # exchange
    page("exchange:import", "/import/", ANYONE),
    page("exchange:export", ARMY + "export/", OWNER),
    page("exchange:export-shared", SHARED + "export/", ANYONE),
    action("exchange:import", "/import/", ANYONE, lambda site: {"text": ARMY_FILE, "confirm": site.import_digest}),
    action("exchange:api-price", "/api/price", ANYONE, ARMY_FILE, status=200, writes=False),
    # odds
    page("odds:melee", "/odds/", ANYONE),
    page("odds:shooting", "/odds/shooting/", ANYONE),
    page("odds:magic", "/odds/magic/", ANYONE),
    page("odds:armies", "/odds/armies/", ANYONE),
    page("odds:worth", UNIT + "worth/", OWNER),
    action("odds:api", "/api/odds", ANYONE, MELEE, status=200, writes=False),
    # battles
    page("battles:new", ARMY + "play/", OWNER, needs=("battle",)),
    page("battles:side", ARMY + "side/", OWNER),
    page("battles:sample-side", "/samples/dwarf-holds/side/", ANYONE),
    page("battles:index", "/battles/", ANYONE, needs=("battle",)),
    page("battles:words", "/battles/words.js", ANYONE),
    page("battles:blank", "/battles/blank/", ANYONE),
    page("battles:battle", BATTLE, OWNER),
    page("battles:news", BATTLE + "news/", OWNER),
    page("battles:invite", BATTLE + "invite/", OWNER),
    page("battles:join", JOINING, ANYONE),
    page("battles:result", "/b/{site.battle.share_token}/", ANYONE),
    action("battles:new", ARMY + "play/", OWNER),
    action("battles:begun", "/battles/begun/", ANYONE, begun_on_a_phone, status=204),
    action("battles:join", JOINING, ANYONE),
    action("battles:tap", BATTLE + "taps/", OWNER, {"tap": json.dumps(WOUND)}, status=204),
    action("battles:old-tap", BATTLE + "tap/", OWNER, WOUND, status=200),
    action("battles:delete", BATTLE + "delete/", OWNER),
    # reference
    page("reference:rulebook", "/reference/", ANYONE),
    page("reference:rulebook", "/reference/weapons/", ANYONE),
    page("reference:quick", "/reference/quick/", ANYONE),
    page("reference:first-game", "/reference/first-game/", ANYONE),
    page("reference:other-games", "/reference/games/", ANYONE),
    page("reference:other-game", "/reference/games/mathain/", ANYONE),
    # device
    page("device:this-device", "/device/", ANYONE),
    page("device:offline", "/device/offline/", ANYONE),
    page("device:roster", ARMY + "roster/", OWNER),
    page("device:manifest", "/manifest.webmanifest", ANYONE),
    page("device:worker", "/service-worker.js", ANYONE),
    page("device:list", "/device/list.json", ANYONE, needs=("binned", "battle")),
    # accounts
    page("accounts:account", "/account/", ACCOUNT),
    page("accounts:sign-up", "/account/sign-up/", ANYONE),
    page("accounts:sign-in", "/account/sign-in/", ANYONE),
    page("accounts:change-password", "/account/password/", ACCOUNT),
    page("accounts:change-email", "/account/email/", ACCOUNT),
    page("accounts:reset-password", "/account/reset/", ANYONE),
    page("accounts:set-password", "{site.reset_link}", ANYONE),
    page("accounts:download-everything", "/account/download/", ANYONE, needs=("frozen", "battle")),
    page("accounts:delete", "/account/delete/", ACCOUNT),
    page("accounts:first-admin", "{site.setup_link}", ANYONE),
    action("accounts:sign-up", "/account/sign-up/", ANYONE, NEW_ACCOUNT),
    action("accounts:sign-in", "/account/sign-in/", ANYONE, credentials),
    action("accounts:sign-out", "/account/sign-out/", ANYONE, writes=False),
    action(
        "accounts:change-password",
        "/account/password/",
        ACCOUNT,
        {"old_password": PASSWORD, **NEW_PASSWORDS},
        writes=False,
    ),
    action("accounts:change-email", "/account/email/", ACCOUNT, {"password": PASSWORD}, writes=False),
    action("accounts:reset-password", "/account/reset/", ANYONE, {"email": "nobody@example.org"}, writes=False),
    action("accounts:set-password", "{site.reset_link}", ANYONE, NEW_PASSWORDS, writes=False),
    action("accounts:delete", "/account/delete/", ACCOUNT, {"password": PASSWORD}),
    action("accounts:first-admin", "{site.setup_link}", ANYONE, NEW_ACCOUNT),
]
