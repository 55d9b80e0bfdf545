"""Whatever cannot be undone asks first, on a page of its own, so that no stray Enter or old tab can do it."""

from dataclasses import dataclass
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

asks_first = require_http_methods(["GET", "HEAD", "POST"])  # Back and Reload come to the question by GET


@dataclass(frozen=True)
class Question:
    title: str
    consequence: str
    button: str
    back: str  # the address that Cancel leads to
    about: str = ""  # what would be lost, such as a token. A yes counts only while that is still the same.
    is_needed: bool = True  # False if there is nothing to lose yet

    def detour(self, request: HttpRequest) -> HttpResponse | None:
        """None once the player has said yes. A second tap on that yes leads back, and does nothing more."""
        if not self.is_needed:
            return None if request.method == "POST" else redirect(self.back)
        mark = sha256(f"{request.get_full_path()} {self.about}".encode()).hexdigest()[:16]
        if "confirmed" not in request.POST:
            return render(request, "core/confirm.html", {"question": self, "mark": mark})
        return None if request.POST["confirmed"] == mark else redirect(self.back)
