from django import forms
from django.utils.translation import gettext_lazy

from armybuilder.armies.finding import ORDERS
from armybuilder.core.forms import ButtonForm, SearchForm
from armybuilder.games.game import AnyGame
from armybuilder.games.registry import DEFAULT, GAMES


class FindForm(SearchForm):
    """Any address opens the home page, so nothing is refused."""

    sort = forms.Field(required=False)

    def order(self) -> str:
        self.full_clean()
        chosen: str = self.cleaned_data["sort"]
        return chosen if chosen in ORDERS else "changed"


class NewArmyForm(ButtonForm):
    game = forms.ChoiceField(
        choices=[(key, game.title) for key, game in GAMES.items()],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("There is no such game.")},
    )

    @property
    def chosen_game(self) -> AnyGame:
        return GAMES[self.cleaned_data["game"] or DEFAULT.key]
