"""A rule pack in plain sentences, for its page and for a roster."""

from collections.abc import Iterator

from rules.engine.legions.bans import GROUPS, bannable_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, any_of, plural
from rules.engine.packs import RulePack, limit_sentence

MOST_BOOKS_NAMED = 3


def pack_sentences(pack: RulePack, catalogue: Catalogue) -> list[Text]:
    return [
        limit_sentence(pack),
        *_shares(pack),
        *_units(pack),
        *_bans(pack, catalogue),
        *_magic(pack),
        *_stats(pack),
        *_sources(pack),
    ]


def _shares(pack: RulePack) -> Iterator[Text]:
    for category, share in SHARES.items():
        percent = pack.shares.get(category)
        if percent is None:
            continue
        if share.is_minimum:
            wording = Message("At least %(percent)s%% of the points go on %(category)s.")
        else:
            wording = Message("At most %(percent)s%% of the points go on %(category)s.")
        yield wording.with_values(percent=percent, category=share.label)
    if not pack.shares:
        yield Message("The categories have the rulebook's shares of the points.")
    elif len(pack.shares) < len(SHARES):
        yield Message("The other categories have the rulebook's shares.")


def _units(pack: RulePack) -> Iterator[Text]:
    percent = pack.max_unit_share
    if percent is not None and pack.points_limit is not None:
        yield plural(
            "No unit costs more than %(count)s point, which is %(percent)s%% of the limit.",
            "No unit costs more than %(count)s points, which is %(percent)s%% of the limit.",
            pack.points_limit * percent // 100,
            percent=percent,
        )
    elif percent is not None:
        yield Message("No unit costs more than %(percent)s%% of the army's points.", percent=percent)
    if pack.max_copies == 1:
        yield Message("No two units are alike.")
    elif pack.max_copies:
        yield plural("At most %(count)s unit is alike.", "At most %(count)s units are alike.", pack.max_copies)
    if pack.max_copies:
        yield Message("Units are alike if they have the same race, mount, kind, stats, armour, weapons and traits.")


def _bans(pack: RulePack, catalogue: Catalogue) -> Iterator[Text]:
    """A ban on an entry that has since been deleted says nothing."""
    banned = set(pack.banned)
    if not banned:
        return
    for group in GROUPS:
        labels = [each.label for each in bannable_in(group, catalogue) if each.ban in banned]
        if labels:
            yield _ban_sentence(group, labels)


def _ban_sentence(group: str, labels: list[Text]) -> Text:
    wordings = {
        "races": Message("No unit is of the race %(names)s."),
        "mounts": Message("No unit has the mount %(names)s."),
        "armour": Message("No unit wears %(names)s."),
        "weapons": Message("No unit has the weapon %(names)s."),
        "traits": Message("No unit has the trait %(names)s, however it would gain it."),
        "items": Message("No unit carries %(names)s."),
        "realms": Message("No mage or scroll uses the realm of %(names)s."),
    }
    return wordings[group].with_values(names=any_of(labels))


def _magic(pack: RulePack) -> Iterator[Text]:
    if pack.max_mage_level == 0:
        yield Message("There are no mages.")
    elif pack.max_mage_level:
        yield Message("No mage is above level %(level)s, before items.", level=pack.max_mage_level)


def _stats(pack: RulePack) -> Iterator[Text]:
    for key, stat in STATS.items():
        if key in pack.stat_limits:
            yield Message("No stat line has %(stat)s above %(most)s.", stat=stat.label, most=pack.stat_limits[key])
    if pack.lift_caps:
        yield Message("Stats and bonuses can pass the rulebook's caps.")
    else:
        yield Message("Stats and bonuses keep to the rulebook's caps.")


def _sources(pack: RulePack) -> Iterator[Text]:
    if pack.homebrew:
        yield Message("Inventions and extras are allowed.")
    else:
        yield Message("Inventions and extras are not allowed.")
    if pack.books:
        yield Message("Every unit comes from %(books)s, just as its book offers it.", books=_each_book(pack))


def allowed_books(pack: RulePack) -> Text:
    """For a problem, which each of an army's units can have."""
    return Message("the army books that it lists") if len(pack.books) > MOST_BOOKS_NAMED else _each_book(pack)


def _each_book(pack: RulePack) -> Text:
    return any_of(book.name or book.key for book in pack.books)
