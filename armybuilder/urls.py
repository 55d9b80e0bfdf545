from django.urls import URLPattern, URLResolver, include, path

from armybuilder.views import api, armies, first_admin, home, reference, sharing, units

unit_routes = [
    path("", units.unit_page, name="unit"),
    path("save/", units.save_unit, name="save-unit"),
    path("duplicate/", units.duplicate_unit, name="duplicate-unit"),
    path("move/", units.move_unit, name="move-unit"),
    path("remove/", units.remove_unit, name="remove-unit"),
]
army_routes: list[URLPattern | URLResolver] = [
    path("", armies.army_page, name="army"),
    path("save/", armies.save_settings, name="save-army"),
    path("duplicate/", armies.duplicate_army, name="duplicate-army"),
    path("delete/", armies.delete_army, name="delete-army"),
    path("share/", sharing.share_page, name="share"),
    path("units/new/", units.add_unit, name="add-unit"),
    path("units/<int:unit_id>/", include(unit_routes)),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("armies/new/", armies.new_army, name="new-army"),
    path("armies/<slug:slug>/", include(army_routes)),
    path("r/<slug:token>/", sharing.roster_page, name="roster"),
    path("r/<slug:token>/copy/", sharing.copy_shared, name="copy-shared"),
    path("reference/", reference.reference, name="reference"),
    path("reference/<slug:section>/", reference.reference, name="reference"),
    path("api/price", api.price, name="api-price"),
    path("setup/<str:token>/", first_admin.first_admin, name="first-admin"),
]
