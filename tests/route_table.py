"""For each route and each method that it takes: a request that does its work, who may make it, and its status.

The addresses are written out because players bookmark them. A new route needs its line here.
"""

import json

from armybuilder.armies.loading import load
from tests.events.route_table import EVENT_ROUTES
from tests.route_rows import ACCOUNT, ANYONE, OWNER, Route, action, asked_first, command, page
from tests.route_site import ARMY_FILE, NEW_PACK, PASSWORD

NEW_PASSWORD = "another long password"
MELEE = json.dumps({"type": "melee", "attacker": {"unit": {"race": "Orc"}}, "defender": {"unit": {"race": "Elf"}}})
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


def counted_figures(site):
    row = site.client.get(f"/figures/{site.starter.slug}/").context["rows"][0]
    return {f"{row.line.id}-was": row.was, f"{row.line.id}-owned": "24", f"{row.line.id}-painted": "8"}


def edited_trait(site):
    form = site.client.get(INVENTION.format(site=site)).context["form"]
    return {**NEW_TRAIT, "was": form.digest_seen}


def begun_on_a_phone(site):
    return {"battle": f"{site.army.pk:012x}", "own": site.signed_side, "enemy": site.signed_side}


def credentials(site):
    return {"username": site.user.username, "password": PASSWORD}


ROUTES = [
    page("healthz", "/healthz", ANYONE),
    action("language", "/language/", ANYONE, {"next": "/bin/"}, writes=False),
    # armies
    action("armies:new-with-unit", "/armies/new-with-unit/", ANYONE, {"command_id": "1"}),
    page("armies:home", "/", ANYONE, needs=("binned", "battle", "event")),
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
    # figures
    page("figures:index", "/figures/", ANYONE, needs=("figures",)),
    page("figures:book", "/figures/{site.book.slug}/", OWNER, needs=("figures",)),
    page("figures:largest", "/figures/{site.starter.slug}/largest/", ANYONE, needs=("figures",)),
    page("figures:army", ARMY + "figures/", OWNER, needs=("figures",)),
    action("figures:index", "/figures/", ANYONE, writes=False),
    action("figures:book", "/figures/{site.starter.slug}/", ANYONE, counted_figures),
    action("figures:army", ARMY + "figures/", OWNER, writes=False),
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
    # packs
    page("packs:index", "/packs/", ANYONE, needs=("pack",)),
    page("packs:new", "/packs/new/", ANYONE),
    page("packs:edit", "/packs/{site.pack.slug}/", OWNER),
    page("packs:delete", "/packs/{site.pack.slug}/delete/", OWNER),
    page("packs:pack", "/p/{site.pack.token}/", ANYONE),
    page("packs:for-army", ARMY + "pack/", OWNER, needs=("pack",)),
    action("packs:new", "/packs/new/", ANYONE, NEW_PACK),
    action("packs:edit", "/packs/{site.pack.slug}/", OWNER, {**NEW_PACK, "points_limit": "1,000"}),
    asked_first("packs:delete", "/packs/{site.pack.slug}/delete/"),
    action("packs:start-army", "/p/small-game/start/", ANYONE, {"game": "legions-of-battle"}),
    action("packs:use", "/p/small-game/use/", OWNER, lambda site: {"army": site.slug}),
    action("packs:for-army", ARMY + "pack/", OWNER, {"link": "small-game"}),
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
    page("odds:unit-value", UNIT + "value/", OWNER),
    command("odds:apply-buy", UNIT + "buy/", {"buy": "traits/stubborn/0"}),
    page("odds:own-value", ARMY + "value/", OWNER),
    page("odds:shared-value", SHARED + "value/", ANYONE),
    page("odds:frozen-value", "/f/{site.frozen.token}/value/", ANYONE),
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
    *EVENT_ROUTES,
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
    page("device:list", "/device/list.json", ANYONE, needs=("binned", "battle", "event")),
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
