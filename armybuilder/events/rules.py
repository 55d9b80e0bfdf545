"""The rules that an event's armies are checked against."""

from armybuilder.games.registry import GAMES
from armybuilder.models import Event, Pack
from armybuilder.packs.describing import sentences_of
from rules.engine.messages import Text
from rules.engine.packs import RulePack


def pack_copy_of(event: Event) -> RulePack | None:
    return None if event.rule_pack is None else RulePack.model_validate(event.rule_pack)


def rules_of(event: Event) -> RulePack:
    """An event with no pack still has rules, so that no player's own limit or lifted caps count.

    They have no token: an army that is started under them must follow the event, and not the pack's author.
    """
    return _within(event, pack_copy_of(event) or RulePack(name=event.name))


def _within(event: Event, pack: RulePack) -> RulePack:
    limit = pack.points_limit if event.points_limit is None else event.points_limit
    return pack.changed(points_limit=limit, token="")


def rules_in_words(event: Event) -> list[Text]:
    return sentences_of(rules_of(event), GAMES[event.game])


def changed_pack(event: Event) -> Pack | None:
    """The site's pack, if its author has changed it since the event took its copy."""
    copy = pack_copy_of(event)
    pack = Pack.objects.filter(token=copy.token).first() if copy and copy.token else None
    return pack if pack and pack.rules != copy else None


def rules_that_would_change(event: Event, pack: Pack) -> tuple[list[Text], list[Text]]:
    """The sentences that would go if the event took the pack as it is now, and those that would come."""
    said = rules_in_words(event)
    would_say = sentences_of(_within(event, pack.rules), GAMES[event.game])
    going = [sentence for sentence in said if sentence not in would_say]
    coming = [sentence for sentence in would_say if sentence not in said]
    return going, coming
