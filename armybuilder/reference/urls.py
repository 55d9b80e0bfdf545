from django.urls import path

from armybuilder.reference.views.learning import first_game, quick_reference
from armybuilder.reference.views.other_games import other_game, other_games
from armybuilder.reference.views.rulebook import rulebook

app_name = "reference"

urlpatterns = [
    path("reference/", rulebook, name="rulebook"),
    path("reference/first-game/", first_game, name="first-game"),
    path("reference/quick/", quick_reference, name="quick"),
    path("reference/games/", other_games, name="other-games"),
    path("reference/games/<slug:game_key>/", other_game, name="other-game"),
    path("reference/<slug:section>/", rulebook, name="rulebook"),  # last, or it would take those above
]
