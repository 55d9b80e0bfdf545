from django import forms
from django.utils.translation import gettext_lazy

from armybuilder.core.forms import ButtonForm
from armybuilder.games.game import AnyGame
from armybuilder.games.registry import DEFAULT, GAMES


class NewArmyForm(ButtonForm):
    game = forms.ChoiceField(
        choices=[(key, game.title) for key, game in GAMES.items()],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("There is no such game.")},
    )

    @property
    def chosen_game(self) -> AnyGame:
        return GAMES[self.cleaned_data["game"] or DEFAULT.key]
