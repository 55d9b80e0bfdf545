from django.urls import path

from armybuilder.exchange import views

app_name = "exchange"

urlpatterns = [
    path("import/", views.import_army, name="import"),
    path("armies/<slug:slug>/export/", views.export_own, name="export"),
    path("r/<slug:token>/export/", views.export_shared, name="export-shared"),
    path("api/price", views.price, name="api-price"),
]
