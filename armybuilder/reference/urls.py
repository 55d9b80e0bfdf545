from django.urls import path

from armybuilder.reference.views.other_games import other_game, other_games
from armybuilder.reference.views.rulebook import rulebook

app_name = "reference"

urlpatterns = [
    path("reference/", rulebook, name="rulebook"),
    path("reference/games/", other_games, name="other-games"),
    path("reference/games/<slug:game_key>/", other_game, name="other-game"),
    path("reference/<slug:section>/", rulebook, name="rulebook"),  # last, or "games" would be taken for a section
]
