"""Every address of the site. A feature spells out its own in full, so a search for an address finds its view."""

from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from config.hosting.health import healthz

urlpatterns = [
    # First, so that "armies/new/" is never taken for an army's address.
    path("", include("armybuilder.armies.urls")),
    path("", include("armybuilder.builder.urls")),
    path("", include("armybuilder.books.urls")),
    path("", include("armybuilder.figures.urls")),
    path("", include("armybuilder.inventing.urls")),
    path("", include("armybuilder.packs.urls")),
    path("", include("armybuilder.sharing.urls")),
    path("", include("armybuilder.exchange.urls")),
    path("", include("armybuilder.odds.urls")),
    path("", include("armybuilder.battles.urls")),
    path("", include("armybuilder.events.urls")),
    path("", include("armybuilder.reference.urls")),
    path("", include("armybuilder.accounts.urls")),
    path("", include("armybuilder.device.urls")),
    path("language/", require_POST(set_language), name="language"),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]

handler400 = "armybuilder.core.error_pages.bad_request"
handler403 = "armybuilder.core.error_pages.forbidden"
handler404 = "armybuilder.core.error_pages.not_found"
handler500 = "armybuilder.core.error_pages.server_error"
