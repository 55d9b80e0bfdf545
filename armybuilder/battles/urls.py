from django.urls import path
from django.views.i18n import JavaScriptCatalog

from armybuilder.battles.views import playing, results, starting

app_name = "battles"

urlpatterns = [
    path("armies/<slug:slug>/play/", starting.new_battle, name="new"),
    path("armies/<slug:slug>/side/", starting.own_side, name="side"),
    path("samples/<slug:sample>/side/", starting.sample_side, name="sample-side"),
    path("battles/", results.index, name="index"),
    path("battles/words.js", JavaScriptCatalog.as_view(packages=["armybuilder"]), name="words"),
    # Before a battle's own address, whose slug is never one of these words.
    path("battles/begun/", starting.begun_on_a_phone, name="begun"),
    path("battles/blank/", playing.blank_page, name="blank"),
    # static/js/battle/addresses.js builds these, since a phone can begin a battle that the server has not seen.
    path("battles/<slug:battle_slug>/", playing.battle_page, name="battle"),
    path("battles/<slug:battle_slug>/taps/", playing.tap, name="tap"),
    path("battles/<slug:battle_slug>/news/", playing.news, name="news"),
    path("battles/<slug:battle_slug>/tap/", playing.old_tap, name="old-tap"),
    path("battles/<slug:battle_slug>/invite/", starting.invite, name="invite"),
    path("battles/<slug:battle_slug>/delete/", playing.delete_battle, name="delete"),
    # A result link, and an opponent's link
    path("b/<slug:battle_token>/", results.result_page, name="result"),
    path("j/<slug:join_token>/", starting.join, name="join"),
]
