"""Publishing a book and offering it to the library, and moving an army to a newer edition."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.armies.loading import load
from armybuilder.armies.summaries import summary_of
from armybuilder.books import services
from armybuilder.books.forms import PublishForm, UpdateForm
from armybuilder.core.access import NotTheOwner, editable_army, existing_owner, is_owner, owned_army, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.forms import posted
from armybuilder.core.links import reach, share_link
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.editions import differences, publishing
from armybuilder.editions.shelf import as_draft, provenances_in
from armybuilder.editions.updates import updates_for
from armybuilder.models import Edition, PublishedBook


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def editions(request: HttpRequest, slug: str) -> HttpResponse:
    """Whoever can edit the book sees its editions, and its owner publishes them."""
    draft = editable_army(request, slug)
    if not draft.is_book:
        raise Http404
    can_publish = bool(draft.starter) or is_owner(request, draft)
    if request.method == "POST" and not can_publish:
        raise NotTheOwner

    form = PublishForm(posted(request))
    if form.is_valid():
        try:
            edition = publishing.publish(draft, form.cleaned_data["note"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Edition %(number)s is published.") % {"number": edition.number})
            return redirect("books:editions", slug)

    link = share_link(request, draft)
    editions_so_far = Edition.objects.filter(book__draft=draft).order_by("-number")
    context = {
        "army": draft,
        "summary": summary_of(draft),
        "published": getattr(draft, "published", None),
        "is_as_published": as_draft(draft).provenance.checked,
        "editions": editions_so_far.values("number", "note", "created", "rows__share_token"),
        "can_publish": can_publish,
        "form": form,
        "link": link,
        "reach": reach(link),
    }
    return render(request, "books/editions.html", context, status=422 if form.errors else 200)


@require_POST
def offer(request: HttpRequest, slug: str) -> HttpResponse:
    publishing.offer_to_library(get_object_or_404(PublishedBook, draft=owned_army(request, slug)))
    return redirect("books:editions", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    publishing.take_from_library(get_object_or_404(PublishedBook, draft=owned_army(request, slug)))
    return redirect("books:editions", slug)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def update(request: HttpRequest, slug: str, book_slug: str) -> HttpResponse:
    army = editable_army(request, slug)
    if request.method == "POST":
        author = owner_of(request)
        key = UpdateForm(request.POST).validated().cleaned_data["update"]
        try:
            services.apply_update(army, author, key)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, _("The army is up to date with its book. One Undo takes that back."))
        return redirect(army)

    loaded = load(army)
    updates = updates_for(loaded, existing_owner(request))
    found = next((each for each in updates if each.book.slug == book_slug), None)
    if found is None:
        return redirect(army)
    source = found.book.provenance
    had = min((copy.edition for copy in provenances_in(loaded.design) if copy.book == source.book), default=0)
    newer = Edition.objects.filter(book__key=source.book, number__gt=had).exclude(note="")
    context = {
        "army": army,
        "update": found,
        "notes": newer.order_by("-number"),
        "units": differences.unit_changes(found),
        "inventions": differences.invention_changes(found),
    }
    return render(request, "books/update.html", context)
