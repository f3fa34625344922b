from django.urls import include, path

from . import views, watching

routes = [
    path("", views.table, name="game"),
    path("move/", views.move, name="move"),
    path("resign/", views.resign, name="resign"),
    path("rematch/", views.rematch, name="rematch"),
    path("hint/", views.hint, name="hint"),
    path("back/", views.back, name="back"),
    path("skip/", views.skip, name="skip"),
    path("react/", views.react, name="react"),
    path("start/", views.start, name="start"),
    path("unseat/", views.unseat, name="unseat"),
    path("enough/", views.enough, name="enough"),
    path("sit/", views.sit, name="sit"),
    path("shuffle/", views.shuffle, name="shuffle"),
    path("stand-in/", views.stand_in, name="stand_in"),
    path("decline/", views.decline, name="decline"),
    path("hand-over/", views.hand_over, name="hand_over"),
]

urlpatterns = [
    path("games/<uuid:game_id>/watch/", watching.watch, name="watch"),
    path("games/<uuid:game_id>/", include(routes)),
]
