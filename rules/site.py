"""Muster's own admin site, which settings install in place of Django's."""

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.urls import URLPattern, URLResolver, path
from django.utils.translation import gettext_lazy


class MusterAdmin(admin.AdminSite):
    site_header = gettext_lazy("Muster admin")
    site_title = gettext_lazy("Muster admin")
    index_title = gettext_lazy("The catalogue and its users")
    index_template = "admin/muster_index.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        from rules.admin.exchange import views  # they need the models, which load after this module

        return [
            path("custom/export/", self.admin_view(views.export_custom), name="export-custom"),
            path("custom/import/", self.admin_view(views.import_custom), name="import-custom"),
            *super().get_urls(),
        ]


class MusterAdminConfig(AdminConfig):
    default_site = "rules.site.MusterAdmin"
