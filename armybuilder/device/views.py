"""The pages about this device, and what its browser needs to install Muster and to hold pages."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import etag, require_safe

from armybuilder.armies.loading import load
from armybuilder.core.access import own_army
from armybuilder.device.context import HELD_COPY_HEADER
from armybuilder.device.listing import list_for
from armybuilder.device.release import current_release
from armybuilder.games.game import Feature

ICON_SIZES = (192, 512)
WORKER_SCRIPTS = ("network", "files", "pages", "refreshing", "answering", "main")  # in static/js/device/worker/

# Pages


@require_safe
@never_cache
def this_device(request: HttpRequest) -> HttpResponse:
    return render(request, "device/this_device.html")


@require_safe
@never_cache
def offline_page(request: HttpRequest) -> HttpResponse:
    """The worker shows its copy of this in place of any page that needs the server."""
    return render(request, "device/offline.html")


@require_safe
@never_cache
def roster_page(request: HttpRequest, slug: str) -> HttpResponse:
    """It has none of the army's links, since it stays on the device."""
    loaded = load(own_army(request, slug))
    context = {"army": loaded.army, "roster": loaded.roster, "can_play": Feature.PLAY in loaded.game.features}
    return render(request, "device/roster.html", context)


# For the browser


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("armies:home")
    icons = [
        {"src": static(f"app-icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Muster",
        "description": _("Army builder for Legions of Battle"),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": "#26211c",
        "background_color": "#26211c",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
@etag(lambda request: current_release().name)  # a browser asks after every page whether its worker has changed
def worker(request: HttpRequest) -> HttpResponse:
    """Only the facts that its scripts need. They differ with each release, which is how a browser learns of one."""
    release = current_release()
    site = {
        "release": release.name,
        "files": release.files,
        "hasHashedFiles": release.has_hashed_files,
        "staticAddress": settings.STATIC_URL,
        "listAddress": reverse("device:list"),
        "offlineAddress": reverse("device:offline"),
        "heldCopyHeader": HELD_COPY_HEADER,
    }
    scripts = [static(f"js/device/worker/{name}.js") for name in WORKER_SCRIPTS]
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
@never_cache
def held_list(request: HttpRequest) -> HttpResponse:
    return JsonResponse(list_for(request))
