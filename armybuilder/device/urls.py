from django.urls import path

from armybuilder.device import views

app_name = "device"

urlpatterns = [
    path("device/", views.this_device, name="this-device"),
    path("device/offline/", views.offline_page, name="offline"),
    path("armies/<slug:slug>/roster/", views.roster_page, name="roster"),
    # For the browser itself. A worker can answer only for the addresses below its own, so it is at the root.
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.worker, name="worker"),
    path("device/list.json", views.held_list, name="list"),
]
