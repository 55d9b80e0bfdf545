"""A player's list of packs, the form for a new one or an old one, and deleting one."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from armybuilder.armies.loading import design_of
from armybuilder.armies.services import name_of_a_copy
from armybuilder.core.access import existing_owner, own_army, own_pack, owner_of, shared_pack
from armybuilder.core.confirming import Question, asks_first
from armybuilder.core.errors import Refused
from armybuilder.core.forms import command_id_of, new_command_id, posted
from armybuilder.core.htmx import HtmxRequest
from armybuilder.core.rate_limits import COSTLY_POSTS, CREATING, rate_limited
from armybuilder.models import Pack
from armybuilder.packs import services
from armybuilder.packs.describing import listed, sentences_of
from armybuilder.packs.forms import StartingPointForm, VersionForm
from armybuilder.packs.offering import example_packs, own_packs
from armybuilder.packs.pack_form import PackForm
from rules.engine.packs import RulePack, pack_of

FIRST_VERSION = 1


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "own": listed(own_packs(existing_owner(request))),
        "examples": listed(example_packs()),
        "most": services.MAX_PACKS,
    }
    return render(request, "packs/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(CREATING)
def new_pack(request: HtmxRequest) -> HttpResponse:
    """With ?next=, it leads back there, and adds the new pack's token as ?pack=."""
    form = PackForm(posted(request), _starting_point(request), existing_owner(request))
    return _answer(request, form, None, lambda: _create(request, form.rules))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limited(COSTLY_POSTS)  # it prices every army that follows the pack
def edit_pack(request: HtmxRequest, pack_slug: str) -> HttpResponse:
    pack = own_pack(request, pack_slug)
    form = PackForm(posted(request), pack.rules, existing_owner(request))
    return _answer(request, form, pack, lambda: services.change_pack(pack, form.rules, _version_seen(request)))


@asks_first
@never_cache
def delete_pack(request: HttpRequest, pack_slug: str) -> HttpResponse:
    pack = own_pack(request, pack_slug)
    question = Question(
        title=_("Delete %(pack)s?") % {"pack": pack.rules.title},
        consequence=_(
            "Its link stops working, for good. Armies and events that use it keep its rules as they are now."
        ),
        button=_("Delete the pack"),
        back=pack.get_absolute_url(),
        about=str(pack.version),
    )
    if detour := question.detour(request):
        return detour
    pack.delete()
    messages.success(request, _("The rule pack is deleted."))
    return redirect("packs:index")


def _starting_point(request: HttpRequest) -> RulePack:
    """A copy of the pack behind ?like=, or of the one that the army of ?army= holds."""
    asked = StartingPointForm(request.GET).validated().cleaned_data
    if asked["like"]:
        rules = shared_pack(asked["like"]).rules
        return rules.changed(name=name_of_a_copy(rules.name))
    if asked["army"]:
        army = own_army(request, asked["army"])
        return pack_of(design_of(army, units=[])) or RulePack()
    return RulePack()


def _create(request: HttpRequest, rules: RulePack) -> Pack:
    """If the first reply was lost, the form can have been changed before it is sent again."""
    pack = services.create_pack_once(owner_of(request), rules, command_id_of(request))
    return services.change_pack(pack, rules, _version_seen(request))


def _version_seen(request: HttpRequest) -> int:
    version: int = VersionForm(request.POST).validated().cleaned_data["version"]
    return version


def _answer(request: HtmxRequest, form: PackForm, pack: Pack | None, save: Callable[[], Pack]) -> HttpResponse:
    """The page, or for htmx its form. A post that is valid saves, and leaves."""
    version = pack.version if pack else FIRST_VERSION
    context: dict[str, object] = {
        "form": form,
        "pack": pack,
        "version": _version_seen(request) if form.is_bound else version,
        "command_id": request.POST.get("command_id") or new_command_id(),
        "back": _next_address(request) or (pack.get_absolute_url() if pack else reverse("packs:index")),
    }
    if form.is_valid():
        try:
            return _leave(request, save())
        except services.ChangedElsewhere as conflict:
            form.add_error(None, str(conflict))
            theirs = conflict.stored.rules
            context |= {"version": conflict.stored.version, "theirs": theirs, "sentences": sentences_of(theirs)}
        except Refused as refusal:
            form.add_error(None, str(refusal))
    if request.htmx:
        return render(request, "packs/form.html#form", context)
    return render(request, "packs/form.html", context, status=422 if form.errors else 200)


def _leave(request: HtmxRequest, pack: Pack) -> HttpResponse:
    messages.success(request, _("%(pack)s is saved.") % {"pack": pack.rules.title})
    way_back = _next_address(request)
    address = _naming(pack, way_back) if way_back else pack.get_absolute_url()
    if not request.htmx:
        return redirect(address)
    return trigger_client_event(HttpResponse(status=204), "leaveFor", {"address": address})


def _next_address(request: HttpRequest) -> str:
    """Only a path on this site."""
    address = request.GET.get("next", "")
    is_safe = address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    return address if is_safe else ""


def _naming(pack: Pack, address: str) -> str:
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    query["pack"] = pack.token
    return parts._replace(query=query.urlencode()).geturl()
