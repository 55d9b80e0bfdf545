"""Error pages. But for "not found", they use neither the database nor the session, since either may be what failed."""

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from armybuilder.core import storage
from armybuilder.core.access import InBin, NotTheOwner, RetiredBook
from armybuilder.core.errors import Gone, Refused, TooBig
from rules.engine.files import MAX_MEGABYTES


def error_page(
    status: int, title: str, text: str, *, points_to_bin: bool = False, sign_in_for: str = "", user: object = None
) -> HttpResponse:
    """`sign_in_for` is an address that signing in might open."""
    context = {"title": title, "text": text, "points_to_bin": points_to_bin, "sign_in_for": sign_in_for, "user": user}
    return HttpResponse(render_to_string("core/error.html", context), status=status)


class ServiceErrorsMiddleware(MiddlewareMixin):
    """Turns a service's error into a page, when the view has no better place to show it."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Gone):
            return not_found(request, exception)
        if storage.is_storage_fault(exception):
            storage.note_fault(exception)
            text = _(
                "Its disk is full or cannot be written, so nothing was changed. What was saved is safe, and you can "
                "still read it. Tell whoever runs this site."
            )
            return error_page(507, _("This site cannot save just now"), text)
        if storage.is_busy(exception):
            # Django leaves the failed BEGIN's cursor open. Whichever thread collects it has to wait until this
            # connection is idle, and if that thread has the write lock, every write on the site waits with it.
            connection.close()
            text = _("The fault is Muster's. What you had saved is safe: try again.")
            return error_page(503, _("Wait a moment"), text)  # the outbox would give up after three 500s
        if isinstance(exception, Refused):
            status = 413 if isinstance(exception, TooBig) else 409
            return error_page(status, _("That cannot be done"), str(exception))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = _("Whoever runs it can set MUSTER_PUBLIC_URL to this address, or add it to MUSTER_ALLOWED_HOSTS.")
        return error_page(400, _("Muster does not know this address"), text)
    if isinstance(exception, RequestDataTooBig):
        text = _("Nothing was changed. A file, or pasted text, can be at most %(most)s MB.") % {"most": MAX_MEGABYTES}
        return error_page(413, _("That is too large"), text)
    cause = str(exception) if isinstance(exception, BadRequest) else _("Go back, reload the page and try again.")
    text = _("Nothing was changed. %(cause)s") % {"cause": cause}
    return error_page(400, _("That request made no sense"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotTheOwner):
        text = _("You came to this army by its edit link. You can edit it or leave it, and the rest is for its owner.")
        return error_page(403, _("Only its owner can do that"), text)
    text = _("Your account lacks the permission. The site's admin can grant it.")
    return error_page(403, _("You cannot do that here"), text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Nothing was changed. Go back, reload the page and try again. Muster needs cookies to be allowed.")
    return error_page(403, _("That page had expired"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, InBin):
        text = _("Nothing is lost: restore it to open it.")
        return error_page(404, _("This is in the bin"), text, points_to_bin=True)
    if isinstance(exception, RetiredBook):
        text = _("This site's admin no longer offers it. Armies that were built from it keep all of their units.")
        return error_page(404, _("This starter book has been retired"), text)
    if request.resolver_match and request.resolver_match.app_name == "events":
        text = _(
            "The link may be mistyped or replaced, or the event deleted. If you play in it and this browser has "
            "forgotten you, ask the organiser for your link. If you organise it, open your organiser's link."
        )
        return error_page(404, _("There is nothing here"), text, sign_in_for=request.path, user=request.user)
    text = _(
        "The link may be mistyped, or what it led to may have been removed. An army opens for editing only in the "
        "browser or account that made it, or through its edit link. "
        "If it is yours and this browser has forgotten you, open its recovery link. "
        "To see a friend's, ask them for the link under Share."
    )
    is_an_armys = request.resolver_match is not None and request.resolver_match.app_name == "builder"
    sign_in_for = request.path if is_an_armys else ""
    return error_page(
        404, _("There is nothing here"), text, sign_in_for=sign_in_for, user=getattr(request, "user", None)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("The fault is Muster's. What you had saved is safe: try again.")
    return error_page(500, _("Something went wrong"), text)
