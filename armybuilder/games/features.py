"""Turns a visitor away from a feature that their army's game does not have."""

from django.http import Http404

from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Army


def with_feature(army: Army, feature: Feature) -> Army:
    if feature not in GAMES[army.game].features:
        raise Http404
    return army
