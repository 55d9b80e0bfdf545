"""The events' part of tests/route_table.py."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.events.services.rounds import pairs_stamp
from tests.events.site import IN_DIGITS
from tests.route_rows import ANYONE, OWNER, Route, action, page, question

EVENT_FILE = json.dumps({"type": "event", "players": [{"id": "1"}, {"id": "2"}]})
OPEN_EVENT = "/events/{site.events.open.slug}/"
PLAYER = OPEN_EVENT + "players/{site.events.open.other.slug}/"
DRAFT = "/events/{site.events.drawn.slug}/rounds/{site.events.drawn.last_round.slug}/"
EVENT = "/events/{site.event.slug}/"
ROUND = EVENT + "rounds/{site.event.last_round.slug}/"
RESULT = EVENT + "games/{site.event.own.match.slug}/"
ENTRANT = "/entrants/{site.events.open.own.slug}/"
OWN_GAME = "/entrants/{site.event.own.slug}/games/{site.event.own.match.slug}/"
PUBLIC = "/t/{site.event.event.share_token}/"
SCORES = {"first": 1, "second": 2}


def new_settings(site):
    form = site.client.get(OPEN_EVENT.format(site=site) + "settings/").context["form"]
    return {**IN_DIGITS, "points_limit": 10, "seen": form.initial["seen"]}


def swap(site):
    return {"one": site.events.drawn.own.slug, "other": site.events.drawn.stranger.slug}


class EventUpload(dict):
    """Sending a file reads it to its end, so each request needs a new one."""

    def items(self):
        return [("file", SimpleUploadedFile("1.json", EVENT_FILE.encode()))]

    def __bool__(self):
        return True


EVENT_ROUTES = [
    # The organiser's
    page("events:index", "/events/", ANYONE, needs=("event",)),
    page("events:new", "/events/new/", ANYONE),
    action("events:new", "/events/new/", ANYONE, IN_DIGITS),
    page("events:import", "/events/import/", ANYONE),
    action("events:import", "/events/import/", ANYONE, EventUpload()),
    action("events:api", "/api/event", ANYONE, EVENT_FILE, status=200, writes=False),
    page("events:desk", OPEN_EVENT, OWNER),
    page("events:desk", EVENT, OWNER),
    page("events:more", OPEN_EVENT + "more/", OWNER),
    page("events:settings", OPEN_EVENT + "settings/", OWNER),
    action("events:settings", OPEN_EVENT + "settings/", OWNER, new_settings),
    action("events:take-pack", "/events/{site.events.with_an_old_pack.slug}/take-pack/", OWNER),
    *question("events:renew-organisers-link", OPEN_EVENT + "organisers-link/"),
    *question("events:renew-joining-link", OPEN_EVENT + "joining-link/"),
    *question("events:delete", EVENT + "delete/"),
    page("events:file", EVENT + "event.json", OWNER),
    page("events:print-armies", EVENT + "print/", OWNER),
    action("events:reveal", OPEN_EVENT + "reveal/", OWNER),
    page("events:fair-prices", EVENT + "fair-prices/", OWNER),
    page("events:players", OPEN_EVENT + "players/", OWNER),
    action("events:players", OPEN_EVENT + "players/", OWNER, {"names": "3"}),
    page("events:player", PLAYER, OWNER),
    action("events:player", PLAYER, OWNER, {"name": "3"}),
    page("events:hand-in-for", PLAYER + "army/", OWNER),
    action("events:hand-in-for", PLAYER + "army/", OWNER, lambda site: {"link": site.lost.share_token}),
    action("events:allow-late-army", PLAYER + "late/", OWNER),
    action("events:drop", PLAYER + "drop/", OWNER),
    *question("events:remove", PLAYER + "remove/"),
    *question("events:renew-link", PLAYER + "link/"),
    action("events:draw", OPEN_EVENT + "draw/", OWNER, {"number": 1}),
    page("events:round", DRAFT, OWNER),
    action("events:round", DRAFT, OWNER, swap),
    action(
        "events:publish", DRAFT + "publish/", OWNER, lambda site: {"seen": pairs_stamp(site.events.drawn.last_round)}
    ),
    *question("events:take-back", ROUND + "take-back/"),
    page("events:clock", ROUND + "clock/", OWNER),
    action("events:clock", ROUND + "clock/", OWNER, {"minutes": 5}),
    page("events:result", RESULT, OWNER),
    action("events:result", RESULT, OWNER, SCORES),
    action(
        "events:clear-result",
        "/events/{site.events.played.slug}/games/{site.events.played.own.match.slug}/clear/",
        OWNER,
        {"seen": "1001.0 600.0"},
    ),
    *question("events:forfeit", RESULT + "missed-by/{site.event.other.slug}/"),
    # A player's
    Route("events:back", "GET", EVENT + "mine/", 302, OWNER),
    page("events:own-page", ENTRANT, OWNER),
    page("events:own-page", "/entrants/{site.event.own.slug}/", OWNER),
    page("events:own-details", ENTRANT + "details/", OWNER),
    action("events:own-details", ENTRANT + "details/", OWNER, {"name": "3"}),
    *question("events:leave", ENTRANT + "leave/"),
    page("events:hand-in", ENTRANT + "army/", OWNER),
    action("events:hand-in", ENTRANT + "army/", OWNER, lambda site: {"link": site.lost.share_token}),
    action("events:start-army", ENTRANT + "army/new/", OWNER),
    action("events:edit-army", ENTRANT + "army/edit/", OWNER),
    page("events:score", OWN_GAME, OWNER),
    action("events:score", OWN_GAME, OWNER, SCORES),
    action("events:play", OWN_GAME + "play/", OWNER),
    page("events:battle-setup", OWN_GAME + "setup/", OWNER),
    action("events:begun", OWN_GAME + "begun/", OWNER, status=204),
    # By link
    page("events:join", "/join/{site.events.open.event.join_token}/", ANYONE),
    action("events:join", "/join/{site.events.open.event.join_token}/", ANYONE, {"name": "3"}),
    page("events:private-link", "/player/{site.event.other.entrant.token}/", ANYONE),
    action("events:private-link", "/player/{site.event.other.entrant.token}/", ANYONE),
    page("events:organisers-link", "/organiser/{site.events.others.event.organiser_token}/", ANYONE),
    action("events:organisers-link", "/organiser/{site.events.others.event.organiser_token}/", ANYONE),
    page("events:standings", PUBLIC, ANYONE),
    page("events:rounds", "/t/{site.events.played.event.share_token}/rounds/", ANYONE),
    page("events:print-round", PUBLIC + "rounds/1/print/", ANYONE),
    page("events:print-round", PUBLIC + "rounds/1/print/?layout=slips", ANYONE),
    page("events:armies", PUBLIC + "armies/", ANYONE),
    page("events:roster", PUBLIC + "armies/{site.event.other.slug}/", ANYONE),
    page("events:print-army", PUBLIC + "armies/{site.event.other.slug}/print/", ANYONE),
    page("events:rules", PUBLIC + "rules/", ANYONE),
    page("events:projector", PUBLIC + "projector/", ANYONE),
    page("events:standings-csv", PUBLIC + "standings.csv", ANYONE),
    page("events:games-csv", PUBLIC + "games.csv", ANYONE),
]
