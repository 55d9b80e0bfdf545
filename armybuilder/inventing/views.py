"""The form for a new invention or an old one, whose price follows as it is typed, and a book's page of inventions."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from armybuilder.armies.loading import load, load_as, title_of
from armybuilder.builder.row_ids import row_ids_of
from armybuilder.core import guests
from armybuilder.core.access import editable_army, existing_owner, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import INVENTING, rate_limited
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.legions.designer.inventing import INVITATIONS
from armybuilder.games.legions.game import LEGIONS_LIST
from armybuilder.inventing import services
from armybuilder.inventing.forms import InventionForm
from armybuilder.inventing.kinds import FORMS
from armybuilder.inventing.workshop import Workshop
from armybuilder.models import Army
from rules.engine.books import MAX_INVENTIONS, invention_key
from rules.engine.legions.homebrew.describing import describe
from rules.engine.legions.homebrew.documents import STORED
from rules.engine.legions.homebrew.overlay import invented_entries

FROM_THE_CALCULATOR = ("might", "close", "long", "close_hits", "long_hits")


@require_safe
@never_cache
def index(request: HttpRequest, slug: str) -> HttpResponse:
    book = load_as(LEGIONS_LIST, _editable_book(request, slug))
    inventions = book.design.inventions
    rows = [
        (entry, describe(entry, book.catalogue))
        for entry in invented_entries(book.catalogue)
        if inventions[entry.key].part_of not in inventions
    ]
    context = {"army": book.army, "name": book.roster.name, "rows": rows, "invitations": INVITATIONS.items()}
    return render(request, "inventing/index.html", {**context, "most": MAX_INVENTIONS})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(INVENTING)
def invent(request: HtmxRequest, kind: str, slug: str = "", unit_id: int | None = None) -> HttpResponse:
    workshop = _workshop(request, slug, unit_id)
    if kind not in FORMS:
        raise Http404
    form_class = FORMS[kind]
    starting_points = form_class.starting_points(workshop.catalogue)
    original = starting_points.get(request.GET.get("like", ""))
    initial = form_class.copy_of(original, workshop.catalogue) if original else _given_figures(request, workshop)
    initial |= {name: request.GET[name] for name in ("name", "summary") if request.GET.get(name)}  # typed already

    key = invention_key(guests.cookie_hash(request), command_id_of(request))  # a second tap makes the same invention
    form = form_class(workshop, key, posted(request), initial, home=None)
    return _answer(request, form, {"starting_points": starting_points.values(), "like": original})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(INVENTING)
def edit(request: HtmxRequest, slug: str, key: str, unit_id: int | None = None) -> HttpResponse:
    workshop = _workshop(request, slug, unit_id)
    home = workshop.home_of(key)
    if home is None:
        raise Http404
    section = home.inventions[key]["section"]
    form_class = next((each for each in FORMS.values() if each.section == section), None)
    if form_class is None:  # a spell is edited with its realm
        raise Http404
    catalogue = workshop.catalogue_with({}, STORED.validate_python(home.inventions))
    initial = form_class.fields_of(getattr(catalogue, section)[key], catalogue)
    form = form_class(workshop, key, posted(request), initial, home)
    return _answer(request, form, {"home_name": title_of(home)})


@require_POST
def remove(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    done = services.remove(_editable_book(request, slug), key, owner_of(request), command_id_of(request))
    if done:
        messages.success(request, str(done))
    return redirect("inventing:index", slug)


@require_POST
def bring_back(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    services.bring_back(_editable_book(request, slug), key, owner_of(request), command_id_of(request))
    return redirect("inventing:index", slug)


def _editable_book(request: HttpRequest, slug: str) -> Army:
    book = editable_army(request, slug)
    if book.game != LEGIONS_LIST.key:
        raise Http404
    return book


def _workshop(request: HttpRequest, slug: str, unit_id: int | None) -> Workshop:
    if not slug:
        return Workshop(existing_owner(request))
    army = with_feature(editable_army(request, slug), Feature.INVENTING) if unit_id else _editable_book(request, slug)
    return Workshop(existing_owner(request), load(army), unit_id)


def _given_figures(request: HttpRequest, workshop: Workshop) -> dict[str, object]:
    """Those of the weapon calculator, or of the extra that is to become a trait."""
    figures: dict[str, object] = {name: request.GET[name] for name in FROM_THE_CALCULATOR if name in request.GET}
    if workshop.army and workshop.unit:
        unit = workshop.army.units[workshop.army.index_of(workshop.unit.id)]
        rows = row_ids_of(workshop.army.game, unit.document, unit.row_ids)["extras"]
        extra = dict(zip(rows, workshop.unit.design.extras, strict=True)).get(request.GET.get("extra", ""))
        if extra:
            figures |= {"name": extra.name, "points": extra.points, "summary": extra.text}
    return figures


def _answer(request: HtmxRequest, form: InventionForm, more: Mapping[str, object]) -> HttpResponse:
    """The page, or for htmx its price or its form. A post that is valid and asks for no price saves."""
    context = {"form": form, "workshop": form.workshop, "back": form.workshop.way_back(form.designer_section), **more}
    if request.htmx.target == "price":
        return render(request, "inventing/form.html#price", context)
    saved = _save(request, form) if form.is_valid() else None
    if saved is not None:
        return saved
    if request.htmx:
        return render(request, "inventing/form.html#form", context)
    return render(request, "inventing/form.html", context, status=422 if form.errors else 200)


def _save(request: HtmxRequest, form: InventionForm) -> HttpResponse | None:
    """None if it was refused, and the form then says why."""
    work = services.Work(form.key, form.inventions, is_new=form.home is None, extra=request.GET.get("extra", ""))
    home = form.workshop.home_of(form.key) or form.chosen_book
    try:
        book = services.save(work, form.workshop, home, owner_of(request), command_id_of(request))
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return None
    wording = _("%(invention)s is saved in %(book)s.")
    messages.success(request, wording % {"invention": work.own.name, "book": title_of(book)})
    address = form.workshop.way_back("") if form.workshop.army else reverse("inventing:index", args=[book.slug])
    if not request.htmx:
        return redirect(address)
    return trigger_client_event(HttpResponse(status=204), "leaveFor", {"address": address})
