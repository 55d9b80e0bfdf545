"""An army holds a copy of its rule pack. While the copy has a token, it follows the site's pack of that token.

The copy is replaced in the army's own row, so pages, summaries and rosters agree without asking about the pack.
"""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256

from armybuilder.armies import last_seen
from armybuilder.armies.loading import LoadedArmy, priced
from armybuilder.armies.rule_changes import MOST_LINES, rules_notice
from armybuilder.models import Army, Pack
from rules.engine.messages import Message, Text, joined
from rules.engine.packs import RulePack, pack_of
from rules.engine.roster import Roster

FIELD = "rule_pack"  # of an army's settings


def followed_token(settings: Mapping[str, object]) -> str:
    """Blank for an army with no pack, or with one that follows nothing, such as a file's."""
    copy = settings.get(FIELD)
    return copy.get("token", "") if isinstance(copy, dict) else ""


def with_pack(settings: Mapping[str, object], rules: RulePack | None) -> dict[str, object]:
    others = {name: value for name, value in settings.items() if name != FIELD}
    return {**others, FIELD: rules.model_dump(mode="json")} if rules else others


def newer_pack(army: Army) -> Pack | None:
    """The pack that the army follows, if that has changed. It asks the database nothing for an army with none."""
    token = followed_token(army.document)
    pack = Pack.objects.filter(token=token).first() if token else None
    return pack if pack and pack.rules != RulePack.model_validate(army.document[FIELD]) else None


def follow_its_pack(army: Army) -> None:
    """For an army that has just been given another pack, or none. Undo or a frozen roster can give it an old copy."""
    token = followed_token(army.document)
    # The lock makes an edit of the pack either come first, or find this army among its followers.
    pack = Pack.objects.select_for_update().filter(token=token).first() if token else None
    Pack.armies.through.objects.filter(army=army).delete()
    if pack:
        pack.armies.add(army)
        army.document = with_pack(army.document, pack.rules)


def catch_up(before: LoadedArmy, pack: Pack) -> list[Text]:
    """Gives the army today's copy, for its editor to save. Returns all that its players have yet to be told."""
    army = before.army
    changes = list(_changes_to_pack(before, pack.rules))
    # Noted afresh, so that what the catalogue has done to the army is not put down to the pack.
    army.receipt = last_seen.noted(before, [*rules_notice(before), *changes])
    army.document = with_pack(army.document, pack.rules)
    after = priced(before.game, army, before.units, before.revision)

    lines = rules_notice(after)
    if changes:
        lines += _standing(before.roster, after.roster)
    return lines[-MOST_LINES:]


def _changes_to_pack(loaded: LoadedArmy, new: RulePack) -> Iterator[Message]:
    """Only those that bear on the army's game."""
    old = pack_of(loaded.design) or RulePack()
    if old.name != new.name:
        yield Message("%(former)s is now called %(entry)s.", former=old.title, entry=new.title)

    said = loaded.game.pack_sentences(old, loaded.catalogue)
    says = loaded.game.pack_sentences(new, loaded.catalogue)
    dropped = joined(" ", (sentence for sentence in said if sentence not in says))
    added = joined(" ", (sentence for sentence in says if sentence not in said))
    if dropped:
        yield Message("%(pack)s no longer says: “%(rules)s”", pack=new.title, rules=dropped)
    if added:
        yield Message("%(pack)s now says: “%(rules)s”", pack=new.title, rules=added)


def _standing(before: Roster, after: Roster) -> list[Text]:
    """What rule_changes.py does not tell: the new problems of the army as a whole, or that it needs no work."""
    if before.legal and after.legal:
        return [Message("The army is still legal.")]
    return [problem.message for problem in after.problems if problem not in before.problems]


def rules_mark(army: Army, revision: str) -> str:
    """Stands for the catalogue and the pack as they now are, so that a notice is dismissed only as it was shown."""
    if not followed_token(army.document):
        return revision
    copy = json.dumps(army.document[FIELD], sort_keys=True)
    return f"{revision} {sha256(copy.encode()).hexdigest()[:16]}"


def with_todays_copy(earlier: Mapping[str, object], army: Army) -> Mapping[str, object]:
    """The army's settings from a step of its history. An edit of the pack since then is no edit of the army."""
    token = followed_token(earlier)
    if token and token == followed_token(army.document):
        return {**earlier, FIELD: army.document[FIELD]}
    return earlier
