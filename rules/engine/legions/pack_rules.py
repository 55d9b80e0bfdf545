"""The rules of a pack that one unit can break by itself. Those that depend on its army are in pack_limits.py."""

from collections.abc import Iterator
from itertools import repeat

from rules.engine.legions.bans import Held, held_by, is_banned
from rules.engine.legions.departures import departures
from rules.engine.legions.entries import Entry
from rules.engine.legions.legality import Breach, breaches
from rules.engine.legions.pack_sentences import allowed_books
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, all_of, joined, plural
from rules.engine.packs import RulePack


def all_breaches(stand: Stand) -> list[Breach]:
    """Of its pack, if it has one, and of the rulebook."""
    if stand.pack is None:
        return breaches(stand)
    return [*pack_breaches(stand), *breaches(stand)]


def pack_breaches(stand: Stand) -> list[Breach]:
    """As with the rulebook's, a breach is repeated for each thing or each step that has to go."""
    pack = stand.pack
    if pack is None:
        return []
    return [
        *_banned(stand, pack),
        *_mage_level(stand, pack),
        *_stat_limits(stand, pack),
        *_homebrew(stand, pack),
        *_book(stand, pack),
    ]


def _banned(stand: Stand, pack: RulePack) -> Iterator[Breach]:
    if not pack.banned:
        return
    for held in held_by(stand):
        if is_banned(held, pack):
            yield Breach("banned", _ban_message(held, stand, pack))


def _ban_message(held: Held, stand: Stand, pack: RulePack) -> Text:
    wording = Message("%(pack)s bans %(name)s. Drop it.")
    if held.group == "races":
        wording = Message("%(pack)s bans %(name)s. Choose another race.")
    elif held.group == "realms":
        wording = Message("%(pack)s bans the realm of %(name)s. Drop it, and any of its scrolls.")
    elif held.group == "grades" and (sources := _sources_of(held, stand)):
        wording = Message("%(pack)s bans %(name)s, which comes with %(sources)s. Choose something else.")
        wording = wording.with_values(sources=all_of(sources))
    return wording.with_values(pack=pack.title, name=held.name)


def _sources_of(trait: Held, stand: Stand) -> list[str]:
    """The names of the unit's other choices that bring a trait."""
    return sorted(
        {
            choice.name
            for choice in Held.chosen_in(stand.design, stand.catalogue)
            if choice != trait and trait in choice.brings(stand.catalogue)
        }
    )


def _mage_level(stand: Stand, pack: RulePack) -> Iterator[Breach]:
    mage, most = stand.design.mage, pack.max_mage_level
    if mage is None or most is None or mage.level <= most:
        return
    if most == 0:
        message = Message("%(pack)s allows no mages. Choose Not a mage, or remove the unit.", pack=pack.title)
    else:
        message = Message("%(pack)s allows mages up to level %(most)s. Lower its level.", pack=pack.title, most=most)
    yield from repeat(Breach("mage-level", message), mage.level - most)


def _stat_limits(stand: Stand, pack: RulePack) -> Iterator[Breach]:
    for key, most in pack.stat_limits.items():
        value = stand.line.get(key, 0)
        if value > most:
            message = Message(
                "%(pack)s allows %(stat)s up to %(most)s, and this has %(value)s. Lower it, or drop what raises it.",
                pack=pack.title,
                stat=STATS[key].label,
                most=most,
                value=value,
            )
            yield from repeat(Breach("stat-limit", message), value - most)


def _homebrew(stand: Stand, pack: RulePack) -> Iterator[Breach]:
    if pack.homebrew:
        return
    names = [entry.name for entry in _inventions_of(stand)]
    names += [extra.name for extra in stand.design.extras]
    if names:
        message = Message(
            "%(pack)s allows no inventions or extras. Do without %(names)s.",
            pack=pack.title,
            names=all_of(sorted(set(names))),
        )
        yield from repeat(Breach("homebrew", message), len(names))


def _inventions_of(stand: Stand) -> list[Entry]:
    """A file can add its own spell to one of the rulebook's realms, so spells count too."""
    design, catalogue = stand.design, stand.catalogue
    spells = [spell for realm in design.known_realms for spell in catalogue.spells_of(realm)]
    spells += [spell for scroll in set(design.scrolls) for spell in catalogue.spells_of(scroll.realm, scroll.level)]
    entries = [held.entry for held in held_by(stand)]
    entries += [spell for spell in spells if not catalogue.realms[spell.realm].invented]
    return [entry for entry in entries if entry.invented]


def _book(stand: Stand, pack: RulePack) -> Iterator[Breach]:
    if not pack.books:
        return
    origin = stand.design.from_list
    if origin is None or not pack.names_book(origin.book):
        message = Message(
            "%(pack)s allows only units from %(books)s. Remove this one, and pick from there.",
            pack=pack.title,
            books=allowed_books(pack),
        )
        yield Breach("book", message)
    elif not origin.checked or any(entry.stamp != origin.stamp for entry in _inventions_of(stand)):
        message = Message(
            "%(pack)s allows only units that the site has found in a published edition of their book, "
            "with no inventions from elsewhere. Pick this one from %(book)s again.",
            pack=pack.title,
            book=origin.list,
        )
        yield Breach("book", message)
    elif found := departures(stand):
        rule = Message("%(pack)s allows only what %(book)s offers.", pack=pack.title, book=origin.list)
        way_out = plural("Take that change back.", "Take those changes back.", len(found))
        yield from repeat(Breach("book", joined(" ", [rule, *found, way_out])), len(found))
