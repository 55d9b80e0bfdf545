from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder import writes
from armybuilder.access import own_armies, own_army, owner_of, shared_army
from armybuilder.links import public_link, reach
from armybuilder.loading import load


@require_safe
@never_cache
def share_page(request: HttpRequest, slug: str) -> HttpResponse:
    army = own_army(request, slug)
    link = public_link(request, "roster", army.share_token)
    return render(
        request, "sharing/share.html", {"army": army, "roster": load(army).roster, "link": link, "reach": reach(link)}
    )


@require_safe
@never_cache
def roster_page(request: HttpRequest, token: str) -> HttpResponse:
    army = shared_army(token)
    context = {"army": army, "roster": load(army).roster, "is_owner": own_armies(request).filter(pk=army.pk).exists()}
    return render(request, "sharing/roster.html", context)


@require_POST
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    copy = writes.copy_army(shared_army(token), owner_of(request))
    messages.success(request, "This copy is yours to change. The original is unchanged.")
    return redirect(copy)
