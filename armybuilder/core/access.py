"""Who may open what. A stranger gets 404, and so learns nothing."""

from collections.abc import Collection
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.core import guests
from armybuilder.models import Army, Battle, FrozenRoster, Owner, Pack, latest_editions


class InBin(Http404):
    """For the owner alone, who is told where it went."""


class RetiredBook(Http404):
    """For the link of a starter book that the site no longer offers."""


class NotTheOwner(PermissionDenied):
    """For someone who can edit the army, and so knows that it is there."""


def is_visitor(request: HttpRequest, link: str) -> Q:
    """A filter for the rows whose `link` to an Owner leads to the visitor's account, or else to their cookie."""
    if request.user.is_authenticated:
        return Q((f"{link}__user", request.user))
    return Q((f"{link}__cookie_hash", guests.cookie_hash(request)))


def existing_owner(request: HttpRequest) -> Owner | None:
    """The visitor's Owner, if they have ever stored anything."""
    if request.user.is_authenticated:
        return Owner.objects.filter(user=request.user).first()
    return Owner.objects.filter(cookie_hash=guests.cookie_hash(request)).first()


def owner_of(request: HttpRequest) -> Owner:
    """The visitor's Owner. It makes the row if need be, so it is for views that write."""
    if request.user.is_authenticated:
        owner, _created = Owner.objects.get_or_create(user=request.user)
    else:
        owner, _created = Owner.objects.get_or_create(cookie_hash=guests.cookie_hash(request))
    return owner


def visitor_keys(request: HttpRequest) -> list[str]:
    """What a browser files the visitor's waiting commands under. An account takes over those of its guest."""
    guest = f"guest-{guests.cookie_hash(request)[:16]}"
    return [f"account-{request.user.pk}", guest] if request.user.is_authenticated else [guest]


def is_signed_out(request: HttpRequest) -> bool:
    """Whether the page that asks was drawn for somebody that the visitor no longer is, as after a new password."""
    drawn_for = request.headers.get("Muster-Owner")
    return drawn_for is not None and drawn_for not in visitor_keys(request)


def own_armies(request: HttpRequest, binned: bool = False) -> QuerySet[Army]:
    """The armies and books that the visitor made, or opened by their edit links."""
    return Army.objects.filter(is_visitor(request, "holders"), binned__isnull=not binned).defer("receipt", "inventions")


def own_army(request: HttpRequest, slug: str) -> Army:
    army = get_object_or_404(Army, is_visitor(request, "holders"), slug=slug)
    if army.binned:
        raise InBin
    return army


def is_owner(request: HttpRequest, army: Army) -> bool:
    return Army.objects.filter(is_visitor(request, "owner"), pk=army.pk).exists()


def owned_army(request: HttpRequest, slug: str) -> Army:
    """For what is its owner's alone to do: the bin, and its links."""
    army = own_army(request, slug)
    if not is_owner(request, army):
        raise NotTheOwner
    return army


def held_army(request: HttpRequest, slug: str) -> Army:
    """In the bin or not."""
    return get_object_or_404(Army, is_visitor(request, "holders"), slug=slug)


def binned_army(request: HttpRequest, slug: str) -> Army:
    return get_object_or_404(own_armies(request, binned=True), slug=slug)


def editable_army(request: HttpRequest, slug: str) -> Army:
    """One of the visitor's own, or for an admin a starter book's draft."""
    try:
        return own_army(request, slug)
    except Http404:
        if not request.user.has_perm("armybuilder.change_starterlist"):
            raise
        starter_list = Army.objects.filter(slug=slug, starter__isnull=False).first()
        if starter_list is None:
            raise
        return starter_list


def own_pack(request: HttpRequest, slug: str) -> Pack:
    return get_object_or_404(Pack, is_visitor(request, "owner"), slug=slug)


class Seat(NamedTuple):
    """A visitor's place in a battle: side 0 if they began it, and 1 if they joined it."""

    battle: Battle
    side: int

    @classmethod
    def of(cls, player: Owner | None, battle: Battle) -> "Seat":
        return cls(battle, side=0 if player and battle.owner_id == player.pk else 1)


def battles_of(player: Owner | None) -> QuerySet[Battle]:
    """Newest first. Their armies are read only when they are asked for."""
    if player is None:
        return Battle.objects.none()
    return Battle.objects.filter(Q(owner=player) | Q(opponent=player)).defer("armies").order_by("-created")


def seat_at(request: HttpRequest, slug: str) -> Seat:
    player = existing_owner(request)
    return Seat.of(player, get_object_or_404(battles_of(player), slug=slug))


def has_frozen_rosters(request: HttpRequest) -> bool:
    # Two queries, since one with an OR across these joins would read everybody's.
    return any(FrozenRoster.objects.filter(is_visitor(request, link)).exists() for link in ("owner", "army_owner"))


# Links. Whoever has the token is let in: no account or cookie is asked for.


def shared_armies() -> QuerySet[Army]:
    """The armies whose read-only links work. A link that is turned off has no token, and so matches nothing."""
    return Army.objects.filter(binned=None)


def shared_army(token: str) -> Army:
    """The army behind a read-only link, /r/TOKEN/."""
    army = get_object_or_404(Army, share_token=token)
    if army.binned:
        raise RetiredBook if army.starter else Http404
    return as_shared(army)


def as_shared(army: Army) -> Army:
    """Others see a book's newest edition, and never what its author has changed since."""
    edition = latest_editions().filter(book__draft=army).first() if army.is_book else None
    return edition.rows if edition else army


def army_of_edit_link(token: str) -> Army:
    """The army behind an edit link, /e/TOKEN/."""
    return get_object_or_404(Army, edit_token=token, binned=None)


def army_of_recovery_link(token: str) -> Army:
    """The guest's army behind a recovery link, /k/TOKEN/. It works from the bin too."""
    return get_object_or_404(Army, recovery_token=token, owner__isnull=False, owner__user=None)


def frozen_roster(token: str) -> FrozenRoster:
    """The roster behind a frozen link, /f/TOKEN/."""
    return get_object_or_404(FrozenRoster, token=token)


def frozen_rosters_with(tokens: Collection[str]) -> QuerySet[FrozenRoster]:
    """Their snapshots are read only when they are asked for."""
    return FrozenRoster.objects.filter(token__in=tokens).defer("snapshot")


def behind_pasted_link(token: str) -> Army | FrozenRoster | None:
    """For a token that a player gives as their opponent's, which can be a read-only link's or a frozen link's."""
    army = shared_armies().filter(share_token=token).first()
    return as_shared(army) if army else FrozenRoster.objects.filter(token=token).first()


def shared_pack(token: str) -> Pack:
    """The rule pack behind its link, /p/TOKEN/."""
    return get_object_or_404(Pack, token=token)


def shared_battle(token: str) -> Battle:
    """The battle behind a result link, /b/TOKEN/."""
    return get_object_or_404(Battle, share_token=token)


def battle_to_join(token: str) -> Battle:
    """The battle behind an opponent's link, /j/TOKEN/. An event gives out its own seats."""
    return get_object_or_404(Battle, join_token=token, event=None)
