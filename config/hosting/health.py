"""What a proxy or a monitor asks to learn whether the site is up."""

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.core.storage import recent_fault
from config.hosting.disk import why_unwritable


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    fault = recent_fault()
    if not fault and connection.vendor == "sqlite":
        fault = why_unwritable(settings.DATA_DIR)
    if fault:
        return HttpResponse(f"cannot save: {fault}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
