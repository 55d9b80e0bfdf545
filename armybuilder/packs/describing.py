"""A pack in words, for the pages that list packs or show one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from armybuilder.games.game import AnyGame
from armybuilder.games.registry import DEFAULT
from armybuilder.models import Pack
from rules.catalogue import current_revision
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.packs import RulePack


class ListedPack(NamedTuple):
    pack: Pack
    title: Text
    gist: Text


def sentences_of(rules: RulePack, game: AnyGame = DEFAULT) -> list[Text]:
    return game.pack_sentences(rules, game.catalogue(current_revision()))


def listed(packs: Iterable[Pack]) -> list[ListedPack]:
    return [ListedPack(pack, pack.rules.title, joined(" · ", _gist(pack.rules))) for pack in packs]


def _gist(rules: RulePack) -> Iterator[Text]:
    """A few words for each rule that it sets."""
    if rules.points_limit is None:
        yield Message("Any points limit")
    else:
        yield plural("%(count)s point", "%(count)s points", rules.points_limit)
    if rules.shares:
        yield Message("its own shares")
    if rules.banned:
        yield plural("%(count)s ban", "%(count)s bans", len(rules.banned))
    if rules.max_mage_level == 0:
        yield Message("no mages")
    elif rules.max_mage_level:
        yield Message("mages up to level %(level)s", level=rules.max_mage_level)
    if rules.max_copies:
        yield plural("at most %(count)s copy", "at most %(count)s copies", rules.max_copies)
    if rules.max_unit_share:
        yield Message("no unit over %(percent)s%%", percent=rules.max_unit_share)
    if rules.stat_limits:
        yield Message("stat limits")
    if rules.lift_caps:
        yield Message("lifted caps")
    if not rules.homebrew:
        yield Message("no inventions")
    if rules.books:
        yield plural("%(count)s army book", "%(count)s army books", len(rules.books))
