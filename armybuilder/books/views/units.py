"""Adding a unit from a book, and saving a unit to one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.editor import ArmyEditor
from armybuilder.armies.loading import LoadedArmy, load
from armybuilder.books import services, troop_types
from armybuilder.books.forms import SaveToBookForm, ShelfSearchForm, TroopTypeForm
from armybuilder.builder.commanding import command
from armybuilder.builder.listing import rows_by_category
from armybuilder.builder.pages import builder_page
from armybuilder.builder.services.commands import Done
from armybuilder.core.access import existing_owner, is_signed_out, own_army, owner_of
from armybuilder.core.errors import Refused
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.editions.shelf import shelf_of
from armybuilder.games.features import with_feature
from armybuilder.games.game import Feature
from armybuilder.games.registry import BOOKS


@require_safe
@never_cache
def pick_troop_type(request: HtmxRequest, slug: str, category: str) -> HttpResponse:
    if is_signed_out(request):
        return HttpResponse(status=401)
    army = _load_own_army(request, slug)
    meters = {meter.category: meter for meter in army.roster.meters}
    if category not in meters:
        raise Http404
    asked = ShelfSearchForm(request.GET).validated().cleaned_data
    visitor = existing_owner(request)
    shelf = shelf_of(visitor, BOOKS[army.game.key].key)
    chosen = troop_types.chosen_book(shelf, army, asked["list"]) or troop_types.first_with_troop_types(shelf)
    context = {
        "address": request.path,
        "categories": rows_by_category(army),
        "meter": meters[category],
        "shelf": shelf,
        "barred": troop_types.barred_books(shelf, army),
        "chosen": chosen,
        "query": asked["q"],
        "found": troop_types.search(shelf, chosen, army, category, asked["q"]),
    }
    return builder_page(request, "books/pick.html", army, context, visitor)


@require_POST
@command
def add_from_book(request: HtmxRequest, editor: ArmyEditor) -> Done:
    with_feature(editor.army, Feature.BOOKS)
    book_slug, key = TroopTypeForm(request.POST).validated().cleaned_data["troop_type"]
    shelf = shelf_of(editor.author, BOOKS[editor.game.key].key)
    return services.add_from_book(editor, shelf.find(book_slug), key)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def save_to_book(request: HttpRequest, slug: str, unit_id: int) -> HttpResponse:
    army = _load_own_army(request, slug)
    index = army.index_of(unit_id)
    form = SaveToBookForm(shelf_of(existing_owner(request), BOOKS[army.game.key].key).own, posted(request))
    if form.is_valid():
        book, name = form.cleaned_data["list"], form.cleaned_data["name"]
        try:
            saved = services.save_to_book(
                army, army.design.units[index], book, name, owner_of(request), command_id_of(request)
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Saved to %(book)s.") % {"book": saved.loaded.roster.name})
            if form.then_edit:
                return redirect("builder:unit", saved.loaded.army.slug, saved.done.new_unit)
            return redirect("builder:unit", slug, unit_id)

    context = {"army": army.army, "unit_id": unit_id, "card": army.roster.cards[index], "form": form}
    return render(request, "books/save.html", context, status=422 if form.errors else 200)


def _load_own_army(request: HttpRequest, slug: str) -> LoadedArmy:
    return load(with_feature(own_army(request, slug), Feature.BOOKS))
