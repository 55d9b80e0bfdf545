from django.urls import path

from armybuilder.events.views import (
    fairness,
    files,
    handing_in,
    organising,
    paper,
    players,
    public,
    results,
    rounds,
    scoring,
    taking_part,
)

app_name = "events"

EVENT = "events/<slug:event_slug>/"
PLAYER = EVENT + "players/<slug:entrant_slug>/"
ROUND = EVENT + "rounds/<slug:round_slug>/"
RESULT = EVENT + "games/<slug:match_slug>/"
OWN_PAGE = "entrants/<slug:entrant_slug>/"
OWN_GAME = OWN_PAGE + "games/<slug:match_slug>/"
PUBLIC = "t/<slug:event_token>/"

urlpatterns = [
    path("events/", organising.index, name="index"),
    path("events/new/", organising.new_event, name="new"),
    path("events/import/", files.import_event, name="import"),
    path("api/event", files.api, name="api"),
    # An organiser's
    path(EVENT, organising.desk, name="desk"),
    path(EVENT + "more/", organising.more, name="more"),
    path(EVENT + "settings/", organising.change_settings, name="settings"),
    path(EVENT + "take-pack/", organising.take_changed_pack, name="take-pack"),
    path(EVENT + "organisers-link/", organising.renew_organisers_link, name="renew-organisers-link"),
    path(EVENT + "joining-link/", organising.renew_joining_link, name="renew-joining-link"),
    path(EVENT + "delete/", organising.delete_event, name="delete"),
    path(EVENT + "event.json", files.event_file, name="file"),
    path(EVENT + "print/", paper.print_armies, name="print-armies"),
    path(EVENT + "reveal/", players.reveal_armies, name="reveal"),
    path(EVENT + "players/", players.players, name="players"),
    path(EVENT + "fair-prices/", fairness.fair_prices, name="fair-prices"),
    path(PLAYER, players.player, name="player"),
    path(PLAYER + "army/", players.hand_in_for, name="hand-in-for"),
    path(PLAYER + "late/", players.allow_late_army, name="allow-late-army"),
    path(PLAYER + "drop/", players.drop, name="drop"),
    path(PLAYER + "remove/", players.remove, name="remove"),
    path(PLAYER + "link/", players.renew_link, name="renew-link"),
    path(EVENT + "draw/", rounds.draw, name="draw"),
    path(ROUND, rounds.round_page, name="round"),
    path(ROUND + "publish/", rounds.publish, name="publish"),
    path(ROUND + "take-back/", rounds.take_back, name="take-back"),
    path(ROUND + "clock/", rounds.clock, name="clock"),
    path(RESULT, results.result, name="result"),
    path(RESULT + "clear/", results.clear_result, name="clear-result"),
    path(RESULT + "missed-by/<slug:entrant_slug>/", results.forfeit, name="forfeit"),
    # A player's
    path(EVENT + "mine/", taking_part.back_to_the_event, name="back"),
    path(OWN_PAGE, taking_part.own_page, name="own-page"),
    path(OWN_PAGE + "details/", taking_part.own_details, name="own-details"),
    path(OWN_PAGE + "leave/", taking_part.leave, name="leave"),
    path(OWN_PAGE + "army/", handing_in.hand_in, name="hand-in"),
    path(OWN_PAGE + "army/new/", handing_in.start_army, name="start-army"),
    path(OWN_PAGE + "army/edit/", handing_in.edit_army, name="edit-army"),
    path(OWN_GAME, scoring.score, name="score"),
    path(OWN_GAME + "play/", scoring.play, name="play"),
    path(OWN_GAME + "setup/", scoring.battle_setup, name="battle-setup"),
    path(OWN_GAME + "begun/", scoring.begun_on_a_phone, name="begun"),
    # The link for joining, and the private links of a player and of the organisers
    path("join/<slug:joining_token>/", taking_part.join, name="join"),
    path("player/<slug:entrant_token>/", taking_part.open_private_link, name="private-link"),
    path("organiser/<slug:organiser_token>/", organising.open_organisers_link, name="organisers-link"),
    # The public link
    path(PUBLIC, public.standings, name="standings"),
    path(PUBLIC + "rounds/", public.all_rounds, name="rounds"),
    path(PUBLIC + "rounds/<int:number>/print/", paper.print_round, name="print-round"),
    path(PUBLIC + "armies/", public.all_armies, name="armies"),
    path(PUBLIC + "armies/<slug:entrant_slug>/", public.roster, name="roster"),
    path(PUBLIC + "armies/<slug:entrant_slug>/print/", paper.print_army, name="print-army"),
    path(PUBLIC + "rules/", public.rules_page, name="rules"),
    path(PUBLIC + "projector/", public.projector, name="projector"),
    path(PUBLIC + "standings.csv", files.standings_csv, name="standings-csv"),
    path(PUBLIC + "games.csv", files.games_csv, name="games-csv"),
]
