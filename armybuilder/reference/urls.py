from django.urls import path

from armybuilder.reference import views

app_name = "reference"

urlpatterns = [
    path("reference/", views.reference, name="rulebook"),
    path("reference/games/", views.other_games, name="other-games"),
    path("reference/games/<slug:game_key>/", views.other_games, name="other-game"),
    path("reference/<slug:section>/", views.reference, name="rulebook"),
]
