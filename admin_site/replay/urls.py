from django.urls import path

from admin_site.replay import views

urlpatterns = [
    path("<slug:slug>/", views.page, name="replay"),
    path("<slug:slug>/record.json", views.record, name="replay_record"),
    path("<slug:slug>/<int:move>.png", views.picture, name="replay_picture"),
]
