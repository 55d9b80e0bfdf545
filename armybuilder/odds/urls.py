from django.urls import path

from armybuilder.odds import value_views, views

app_name = "odds"

urlpatterns = [
    path("odds/", views.melee, name="melee"),
    path("odds/shooting/", views.shooting, name="shooting"),
    path("odds/magic/", views.magic, name="magic"),
    path("odds/armies/", views.armies, name="armies"),
    path("armies/<slug:slug>/units/<int:unit_id>/worth/", views.unit_worth, name="worth"),
    path("armies/<slug:slug>/units/<int:unit_id>/value/", value_views.unit_value, name="unit-value"),
    path("armies/<slug:slug>/units/<int:unit_id>/buy/", value_views.apply_buy, name="apply-buy"),
    path("armies/<slug:slug>/value/", value_views.own_value, name="own-value"),
    path("r/<slug:token>/value/", value_views.shared_value, name="shared-value"),
    path("f/<slug:frozen_token>/value/", value_views.frozen_value, name="frozen-value"),
    path("api/odds", views.odds_api, name="api"),
]
