from django.urls import path

from armybuilder.odds import views

app_name = "odds"

urlpatterns = [
    path("odds/", views.melee, name="melee"),
    path("odds/shooting/", views.shooting, name="shooting"),
    path("odds/magic/", views.magic, name="magic"),
    path("odds/armies/", views.armies, name="armies"),
    path("armies/<slug:slug>/units/<int:unit_id>/worth/", views.unit_worth, name="worth"),
    path("api/odds", views.odds_api, name="api"),
]
