"""The list of a visitor's events, and an event as a whole: making it, its desk, its settings and its links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.core.access import existing_owner, owner_of
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.links import Reach, public_link, reach
from armybuilder.core.rate_limits import COSTLY, COSTLY_POSTS, CREATING, rate_limited
from armybuilder.events.access import (
    event_of_organisers_link,
    organised_event,
    organised_events,
)
from armybuilder.events.forms.settings import SettingsForm
from armybuilder.events.listing import events_of
from armybuilder.events.readiness import Readiness, entries_of
from armybuilder.events.rules import changed_pack, rules_that_would_change
from armybuilder.events.services import entrants, events
from armybuilder.events.views.pages import event_page, no_news, refusal_beside, shows_a_form
from armybuilder.packs.offering import packs_for


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "events/index.html", {"events": events_of(request)})


@shows_a_form
@never_cache
@rate_limited(CREATING)
def new_event(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(posted(request), None, packs_for(existing_owner(request)), request.GET.get("pack", ""))
    if form.is_valid():
        with refusal_beside(form):
            event, _is_new = events.create_event_once(owner_of(request), form.settings(), command_id_of(request))
            return redirect(event)
    return render(request, "events/organiser/new.html", {"form": form})


@shows_a_form
@never_cache
@rate_limited(COSTLY_POSTS)
def change_settings(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    form = SettingsForm(posted(request), event, packs_for(existing_owner(request)), request.GET.get("pack", ""))
    if form.is_valid():
        with refusal_beside(form):
            events.change_settings(event, form.settings())
            messages.success(request, _("The settings are saved, and every army is checked against them."))
            return redirect(event)
    return event_page(request, "organiser/settings", event, form=form)


@require_safe
@never_cache
def desk(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    if unchanged := no_news(request, event):
        return unchanged
    joining_link = public_link(request, "events:join", event.join_token)
    pack = changed_pack(event)
    return event_page(
        request,
        "organiser/desk",
        event,
        draft=event.rounds.filter(is_published=False).first(),
        readiness=Readiness.of(entries_of(event)),
        changed_pack=pack,
        changed_rules=pack and rules_that_would_change(event, pack),
        joining_link=joining_link,
        links_are_local=reach(joining_link) is Reach.COMPUTER,
    )


@require_safe
@never_cache
def more(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    return event_page(
        request,
        "organiser/more",
        event,
        link=public_link(request, "events:standings", event.share_token),
        joining_link=public_link(request, "events:join", event.join_token),
        takes_sign_ups=entrants.takes_sign_ups(event),
        organisers_link=public_link(request, "events:organisers-link", event.organiser_token),
    )


@require_POST
@rate_limited(COSTLY)
def take_changed_pack(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    events.take_changed_pack(event)
    messages.success(request, _("The event has the pack as it now is, and every army is checked against it."))
    return redirect("events:players", event.slug)


@shows_a_form
@never_cache
@rate_limited(CREATING)
def open_organisers_link(request: HttpRequest, organiser_token: str) -> HttpResponse:
    """Opening the link does nothing, since chat programs open links to preview them."""
    event = event_of_organisers_link(organiser_token)
    if request.method == "POST":
        events.add_organiser(event, owner_of(request))
    if organised_events(request).filter(pk=event.pk).exists():
        return redirect(event)
    return render(request, "events/organiser/link.html", {"event": event})


@asks_first
@never_cache
def renew_organisers_link(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    question = Question(
        _("Make a new organiser's link?"),
        _("The old one stops working, and every other device or account stops being an organiser."),
        _("Make a new link"),
        back=reverse("events:more", args=[event.slug]),
        about=event.organiser_token,
    )
    if detour := question.detour(request):
        return detour
    events.renew_organisers_link(event, owner_of(request))
    messages.success(request, _("You are now the only organiser, and the link is new."))
    return redirect(question.back)


@asks_first
@never_cache
def renew_joining_link(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    question = Question(
        _("Make a new link for joining?"),
        _("The old one and its QR code stop working. Those who have joined stay."),
        _("Make a new link"),
        back=reverse("events:more", args=[event.slug]),
        about=event.join_token,
    )
    if detour := question.detour(request):
        return detour
    events.renew_joining_link(event)
    messages.success(request, _("The link for joining is new."))
    return redirect(question.back)


@asks_first
@never_cache
def delete_event(request: HttpRequest, event_slug: str) -> HttpResponse:
    event = organised_event(request, event_slug)
    question = Question(
        _("Delete %(event)s?") % {"event": event.name},
        _("Its results and its links go for good, for everybody. To keep a copy, download the event file first."),
        _("Delete it"),
        back=reverse("events:more", args=[event.slug]),
    )
    if detour := question.detour(request):
        return detour
    events.delete_event(event)
    messages.success(request, _("The event is deleted."))
    return redirect("events:index")
