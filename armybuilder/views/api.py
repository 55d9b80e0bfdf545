"""The public API. It stores nothing, so it needs no login or token."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from armybuilder.formats.answer import pricing_answer
from armybuilder.formats.army_file import read_army_file
from armybuilder.formats.odds_request import odds_answer
from armybuilder.games import price_design
from rules.catalogue import catalogue_at, current_revision
from rules.files import BadFile, TooLarge


def _answer(request: HttpRequest, work_out: Callable[[bytes, str], dict[str, Any]]) -> JsonResponse:
    if request.method != "POST":
        return JsonResponse({"error": "POST the JSON as the body."}, status=405, headers={"Allow": "POST"})
    try:
        return JsonResponse(work_out(request.body, current_revision()))
    except (TooLarge, RequestDataTooBig):
        return JsonResponse({"error": str(TooLarge())}, status=413)
    except BadFile as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)


@csrf_exempt
def price(request: HttpRequest) -> JsonResponse:
    return _answer(
        request, lambda data, revision: pricing_answer(price_design(read_army_file(data, revision), revision))
    )


@csrf_exempt
def odds(request: HttpRequest) -> JsonResponse:
    return _answer(request, lambda data, revision: odds_answer(data, catalogue_at(revision)))
