from django.urls import path

from armybuilder.odds import views

app_name = "odds"

urlpatterns = [
    path("odds/", views.odds_page, name="melee"),
    path("odds/shooting/", views.odds_page, {"kind": "shooting"}, name="shooting"),
    path("odds/magic/", views.odds_page, {"kind": "magic"}, name="magic"),
    path("odds/armies/", views.odds_page, {"kind": "armies"}, name="armies"),
    path("armies/<slug:slug>/units/<int:unit_id>/worth/", views.unit_worth, name="worth"),
    path("api/odds", views.odds, name="api"),
]
