from django.conf import settings
from django.contrib.admin.apps import AdminConfig, SimpleAdminConfig


class StaffSiteConfig(AdminConfig):
    default_site = "admin_site.login.site.StaffSite"

    def ready(self) -> None:
        # A role starts sooner by leaving the pages to `urls`. Django's checks need them now.
        (SimpleAdminConfig if settings.IS_ROLE else AdminConfig).ready(self)
