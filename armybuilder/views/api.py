"""The public API. It stores nothing, so it needs no login or token."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from armybuilder.formats.answer import pricing_answer
from armybuilder.formats.army_file import read_army_file
from armybuilder.games import price_design
from rules.catalogue import current_revision
from rules.files import BadFile, TooLarge


@csrf_exempt
def price(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        return JsonResponse({"error": "POST the army file as the body."}, status=405, headers={"Allow": "POST"})
    revision = current_revision()
    try:
        army = read_army_file(request.body, revision)
    except (TooLarge, RequestDataTooBig):
        return JsonResponse({"error": str(TooLarge())}, status=413)
    except BadFile as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse(pricing_answer(price_design(army, revision)))
