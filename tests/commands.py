"""Posts the builder's commands as the outbox does. A `target` is an army or a unit, and is read again after."""

from armybuilder.core.forms import new_command_id
from armybuilder.models import Army
from tests.helpers import url


def page_of(target):
    return url("builder:army" if isinstance(target, Army) else "builder:unit", target)


def send(client, route, target, page=None, **values):
    """`page` is the address that is open in the browser. It is the target's own unless one is given."""
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page or page_of(target)}"}
    response = client.post(url(route, target), {"id": new_command_id(), **values}, headers=headers)
    target.refresh_from_db()
    return response


def set_field(client, target, field, **values):
    route = "builder:set-setting" if isinstance(target, Army) else "builder:set-field"
    return send(client, route, target, field=field, **values)


def choose(client, target, field, *keys):
    """Taps each of these options in turn, and returns the last reply. A lone checkbox has no key."""
    return [set_field(client, target, field, key=key) for key in keys or [""]][-1]


def take_off(client, target, field, key=""):
    return set_field(client, target, field, key=key, off="on")


def type_in(client, target, **texts):
    """Types in each of these boxes in turn, over what `target` was last read to hold. Returns the last reply."""
    replies = [
        set_field(client, target, field, text=text, was=target.document.get(field) or "")
        for field, text in texts.items()
    ]
    return replies[-1]


def add_unit(client, army, category="common", **values):
    return send(client, "builder:add-unit", army, category=category, opens_from=page_of(army), **values)


def undo(client, army, **values):
    return send(client, "builder:undo", army, **values)


def redo(client, army, **values):
    return send(client, "builder:redo", army, **values)


def refusal(response):
    assert response.status_code == 422
    return response.json()["reason"]


def notice(response):
    (message,) = response.context["notices"]
    return str(message)
