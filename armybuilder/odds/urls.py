from django.urls import path

from armybuilder.odds.views import chances, value

app_name = "odds"

urlpatterns = [
    path("odds/", chances.melee, name="melee"),
    path("odds/shooting/", chances.shooting, name="shooting"),
    path("odds/magic/", chances.magic, name="magic"),
    path("odds/armies/", chances.armies, name="armies"),
    path("armies/<slug:slug>/units/<int:unit_id>/worth/", chances.unit_worth, name="worth"),
    path("armies/<slug:slug>/units/<int:unit_id>/value/", value.unit_value, name="unit-value"),
    path("armies/<slug:slug>/units/<int:unit_id>/buy/", value.apply_buy, name="apply-buy"),
    path("armies/<slug:slug>/value/", value.own_value, name="own-value"),
    path("r/<slug:token>/value/", value.shared_value, name="shared-value"),
    path("f/<slug:frozen_token>/value/", value.frozen_value, name="frozen-value"),
    path("api/odds", chances.odds_api, name="api"),
]
