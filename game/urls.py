from django.urls import include, path
from django.views.generic import TemplateView

from game.views import coach, friends, home, proof, replays, site, table

game_routes = [
    path("", table.table, name="game"),
    path("move/", table.move, name="move"),
    path("resign/", table.resign, name="resign"),
    path("rematch/", table.rematch, name="rematch"),
    path("hint/", table.hint, name="hint"),
    path("back/", table.back, name="back"),
    path("skip/", table.skip, name="skip"),
    path("react/", table.react, name="react"),
    path("start/", table.start, name="start"),
    path("unseat/", table.unseat, name="unseat"),
    path("record.json", replays.record, name="record"),
    path("replay/", replays.replay, name="replay"),
    path("share/", replays.share, name="share"),
    path("review/", coach.review, name="review"),
    path("play-on/", coach.play_on, name="play_on"),
    path("proof/", proof.proof, name="proof"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("games/", home.new_game, name="new_game"),
    path("games/<uuid:game_id>/", include(game_routes)),
    path("friends/", friends.new_table, name="new_table"),
    path("join/<slug:invite>/", friends.join, name="join"),
    path("join/<slug:invite>/qr.svg", friends.qr_code, name="qr_code"),
    path("replays/<slug:token>/", replays.replay, name="shared_replay"),
    path("replays/<slug:token>/record.json", replays.record),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("fair/", TemplateView.as_view(template_name="fair.html"), name="fair"),
    path("settings/", site.save_settings, name="settings"),
    path("language/", site.set_language, name="language"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("service-worker.js", site.service_worker, name="service_worker"),
    path("offline/", site.offline, name="offline"),
    path("healthz", site.health, name="health"),
    path("", include("game.account_urls")),
]
