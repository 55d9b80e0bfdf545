"""The small forms around a pack. pack_form.py has the one on which it is written."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armybuilder.core.forms import ButtonForm
from armybuilder.games.game import AnyGame
from armybuilder.games.registry import GAMES
from armybuilder.models import Pack
from armybuilder.packs.offering import pack_in

ARMY_GAMES = {key: game for key, game in GAMES.items() if not game.is_list}
MAX_VERSION = 999_999_999  # so that it fits its column


class StartingPointForm(ButtonForm):
    like = forms.SlugField(required=False)  # a pack's token
    army = forms.SlugField(required=False)


class VersionForm(ButtonForm):
    """The version of the pack that its form was opened at."""

    version = forms.IntegerField(min_value=1, max_value=MAX_VERSION)


class StartArmyForm(ButtonForm):
    game = forms.ChoiceField(
        choices=[(key, game.title) for key, game in ARMY_GAMES.items()],
        error_messages={"invalid_choice": gettext_lazy("There is no such game.")},
    )

    @property
    def chosen_game(self) -> AnyGame:
        return ARMY_GAMES[self.cleaned_data["game"]]


class OwnArmyForm(ButtonForm):
    army = forms.SlugField()


class ChoosePackForm(forms.Form):
    """A pack's button posts its token as `link` too."""

    link = forms.CharField(
        label=gettext_lazy("A pack's link"),
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
        error_messages={"required": gettext_lazy("Paste the link of a rule pack.")},
    )

    def clean_link(self) -> Pack:
        pack = pack_in(self.cleaned_data["link"])
        if pack is None:
            raise forms.ValidationError(_("No rule pack on this site has that link. It may have been deleted."))
        return pack
