"""A pack's public page, and the ways to put an army under a pack."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.armies.loading import design_of, title_of
from armybuilder.core.access import existing_owner, own_armies, own_army, owner_of, shared_pack
from armybuilder.core.forms import command_id_of, posted
from armybuilder.core.links import public_link, reach
from armybuilder.core.rate_limits import CREATING, rate_limited
from armybuilder.games.game import Feature
from armybuilder.models import Army, Pack
from armybuilder.packs import services
from armybuilder.packs.describing import listed, sentences_of
from armybuilder.packs.forms import ARMY_GAMES, ChoosePackForm, OwnArmyForm, StartArmyForm
from armybuilder.packs.offering import pack_in, packs_for
from rules.engine.messages import Text
from rules.engine.packs import pack_of

# In the usual type. A longer pack is printed smaller, to stay on one sheet.
LINES_ON_A_SHEET = 22
LETTERS_TO_A_LINE = 85


@require_safe
@never_cache
def pack_page(request: HttpRequest, pack_token: str) -> HttpResponse:
    pack = shared_pack(pack_token)
    visitor = existing_owner(request)
    armies = own_armies(request).filter(game__in=ARMY_GAMES).order_by("-updated")
    sentences = sentences_of(pack.rules)
    link = public_link(request, "packs:pack", pack.token)
    context = {
        "pack": pack,
        "title": pack.rules.title,
        "sentences": sentences,
        "is_long": _lines_on_paper(sentences) > LINES_ON_A_SHEET,
        "link": link,
        "reach": reach(link),
        "is_own": visitor is not None and pack.owner_id == visitor.pk,
        "games": ARMY_GAMES.values(),
        "armies": [(army.slug, title_of(army), ARMY_GAMES[army.game].title) for army in armies],
    }
    return render(request, "packs/pack.html", context)


def _lines_on_paper(sentences: list[Text]) -> int:
    return sum(1 + len(str(sentence)) // LETTERS_TO_A_LINE for sentence in sentences)


@require_POST
@rate_limited(CREATING)
def start_army(request: HttpRequest, pack_token: str) -> HttpResponse:
    pack = shared_pack(pack_token)
    game = StartArmyForm(request.POST).validated().chosen_game
    return redirect(services.start_army(owner_of(request), game, pack, command_id_of(request)))


@require_POST
def use_for_army(request: HttpRequest, pack_token: str) -> HttpResponse:
    pack = shared_pack(pack_token)
    army = _army_that_can_have_a_pack(request, OwnArmyForm(request.POST).validated().cleaned_data["army"])
    return _put_under(request, army, pack)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def army_pack(request: HttpRequest, slug: str) -> HttpResponse:
    """The rules of the army's own copy, whether or not the site has its pack, and the choice of another."""
    army = _army_that_can_have_a_pack(request, slug)
    if "no_pack" in request.POST:
        return _put_under(request, army, None)
    form = ChoosePackForm(posted(request), use_required_attribute=False)
    if form.is_valid():
        return _put_under(request, army, form.cleaned_data["link"])

    game = ARMY_GAMES[army.game]
    rules = pack_of(design_of(army, units=[]))
    context = {
        "army": army,
        "name": title_of(army),
        "takes_only_the_limit": Feature.PACK_RULES not in game.features,
        "rules": rules,
        "sentences": sentences_of(rules, game) if rules else [],
        "followed": pack_in(rules.token) if rules and rules.token else None,
        "choices": listed(packs_for(existing_owner(request))),
        "form": form,
    }
    return render(request, "packs/army.html", context, status=422 if form.errors else 200)


def _army_that_can_have_a_pack(request: HttpRequest, slug: str) -> Army:
    army = own_army(request, slug)
    if army.is_book:
        raise Http404
    return army


def _put_under(request: HttpRequest, army: Army, pack: Pack | None) -> HttpResponse:
    services.put_under_pack(army, owner_of(request), pack.rules if pack else None)
    if pack:
        messages.success(request, _("This army now follows %(pack)s.") % {"pack": pack.rules.title})
    else:
        messages.success(request, _("This army now has no rule pack."))
    return redirect(army)
