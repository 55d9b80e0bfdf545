"""What a roster says of its army books, in any game: which they are, and whether the army keeps to them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.engine.books import BookTroopType, TroopOrigin, origin_of
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text, all_of, alphabetical, in_english, joined, plural, with_full_stop
from rules.engine.roster import Card, Problem, Roster, Term


def with_origin(card: Card, unit: UnitDesign, departures: tuple[Text, ...], is_checked: bool) -> Card:
    """`is_checked` says that the site found its troop type, and any inventions that it has, in one edition."""
    origin = origin_of(unit)
    if origin is None:
        return card
    details = list(card.details)
    if origin.troop_type.name != unit.name:
        details.append(Term(Message("Troop type"), origin.troop_type.name))
    if departures:
        details.append(Term(Message("Departs from its book"), joined(" ", departures)))
    answer = {
        "list": f"{origin.list} (a starter list)" if origin.starter else f"{origin.list} (made by a player)",
        "departures": [in_english(departure) for departure in departures],
        "edition": origin.edition or None,
        "checked": is_checked,
    }
    return replace(
        card,
        details=tuple(details),
        source=_source(origin),
        departures=departures,
        is_unchecked=not is_checked,
        answer=card.answer | answer,
    )


def _source(origin: TroopOrigin) -> Message:
    if origin.checked and origin.starter:
        return Message("%(book)s (a starter book, edition %(number)s)", book=origin.list, number=origin.edition)
    if origin.checked:
        # Anybody can give a book another's name, so its key tells the two apart.
        wording = Message("%(book)s (a player's book, no. %(key)s, edition %(number)s)")
        return wording.with_values(book=origin.list, key=origin.book, number=origin.edition)
    return Message("%(book)s (not checked)", book=origin.list)


def with_limit(card: Card, troop_type: BookTroopType) -> Card:
    """A troop type's card in its book."""
    if not troop_type.limit:
        return card
    rule = plural(
        "An army can have at most %(count)s unit of it.",
        "An army can have at most %(count)s units of it.",
        troop_type.limit,
    )
    return replace(card, details=(Term(f"0-{troop_type.limit}", rule), *card.details))


def with_book_checks(roster: Roster, units: Sequence[UnitDesign]) -> Roster:
    facts = _facts(roster.cards)
    if not facts:
        return roster
    return replace(roster, facts=(*roster.facts, *facts), problems=(*roster.problems, *_past_their_limits(units)))


def _past_their_limits(units: Sequence[UnitDesign]) -> Iterator[Problem]:
    counts = Counter[tuple[str, str]]()
    limited = {}
    for unit in units:
        origin = origin_of(unit)
        if origin:
            counts[origin.identity] += unit.copies
            if origin.troop_type.limit:
                limited[origin.identity] = (origin, origin.troop_type.limit)

    for identity, (origin, limit) in limited.items():
        if counts[identity] > limit:
            message = plural(
                "%(book)s allows %(count)s unit of %(troop_type)s, and the army has %(has)s. Remove %(spare)s.",
                "%(book)s allows %(count)s units of %(troop_type)s, and the army has %(has)s. Remove %(spare)s.",
                limit,
                book=origin.list,
                troop_type=origin.troop_type.name,
                has=counts[identity],
                spare=counts[identity] - limit,
            )
            yield Problem("troop-type-count", message)


def _facts(cards: Sequence[Card]) -> tuple[Term, ...]:
    """For an organiser."""
    sources = alphabetical({card.source for card in cards if card.source})
    if not sources:
        return ()

    groups: dict[Text, list[Card]] = {}
    if len(sources) > 1:
        for source in sources:
            groups[Message("From %(book)s", book=source)] = [card for card in cards if card.source == source]
    groups[Message("Departing from the book")] = [card for card in cards if card.departures]
    groups[Message("From no book")] = [card for card in cards if not card.source]
    unchecked = Message("On the player's word, as the site has no published edition that matches")
    groups[unchecked] = [card for card in cards if card.is_unchecked]
    remarks = [Term(label, _names_of(group)) for label, group in groups.items() if group]

    books = with_full_stop(all_of(sources))
    if not any(card.departures or card.is_unchecked or not card.source for card in cards):
        books = joined(" ", [books, Message("The site has checked that every unit is as its book offers it.")])
    heading = Message("Army book") if len(sources) == 1 else Message("Army books")
    return (Term(heading, books), *remarks)


def _names_of(cards: Iterable[Card]) -> Text:
    return joined(", ", alphabetical({card.name for card in cards}))
