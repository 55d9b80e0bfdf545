from django.contrib import admin
from django.urls import include, path

urlpatterns = [path("admin/", admin.site.urls), path("", include("armybuilder.urls"))]

handler400 = "armybuilder.views.errors.bad_request"
handler403 = "armybuilder.views.errors.forbidden"
handler404 = "armybuilder.views.errors.not_found"
handler500 = "armybuilder.views.errors.server_error"
