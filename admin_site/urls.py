from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from admin_site.competitions import season_page, tournament_page

admin.autodiscover()

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("season/<slug:slug>/", season_page.page, name="season"),
    path("tournament/<slug:slug>/", tournament_page.page, name="tournament"),
    path("replay/", include("admin_site.replay.urls")),
]
