"""Sets Django up in the browser, with its templates and translations and little else.

`prepare` runs once for each release, and the worker keeps an image of the memory that it leaves.
"""

import json
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.http import HttpResponse
from django.template import Library
from django.urls import URLPattern, path

ROOT = Path(__file__).parents[3]
SITE = json.loads((ROOT / "site.json").read_text())  # what `building.py` knows of the server

urlpatterns: list[URLPattern] = []
_pictures: dict[str, str] = {}

# The site's own filter needs a compiled library. Only another person's plate would use it.
register = Library()
register.filter("initial", lambda name: name[:1])


class Pictures:
    """Static files have the addresses that the server gives them."""

    def url(self, name: str) -> str:
        return _pictures.get(name, name)


def prepare(pictures: str) -> None:
    _pictures.update(json.loads(pictures))
    settings.configure(
        INSTALLED_APPS=["django.contrib.staticfiles"],
        STORAGES={"staticfiles": {"BACKEND": f"{__name__}.Pictures"}},
        STATIC_URL="/static/",
        ROOT_URLCONF=__name__,
        LANGUAGE_CODE="en",
        LOCALE_PATHS=[ROOT / "game" / "locale"],
        LOGGING_CONFIG=None,
        TIME_ZONE=None,
        USE_TZ=False,
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [ROOT / "templates"],
                "OPTIONS": {"builtins": [*SITE["builtins"], __name__]},
            }
        ],
    )
    apps.populate(settings.INSTALLED_APPS)
    urlpatterns.extend(path(route, HttpResponse, name=name) for name, route in SITE["routes"])

    import game.bots.master.choice  # noqa: F401 (so that the image has it)

    for language in SITE["languages"]:
        rehearse(language, {"opponent": "zippy"}, most=2)


def rehearse(language: str, fields: dict[str, str], most: int, hints: bool = False) -> None:
    """Plays a few moves and resigns, which loads what a game needs."""
    from . import playing

    known = {"language": language, "pace": 0, "fast": False, "by_rank": False, "crowd": True}
    known |= {"secret": "0" * 64, "score": [0, 0, 0], "streak": 0, "levels": []}
    game = playing.answer(known | {"action": "new", "fields": fields})["game"]

    def ask(action: str, **fields: object) -> str:
        request = known | {"action": action, "saved": game["saved"], "fields": fields}
        answer = playing.answer(request)
        game.update(answer["game"])
        return str(answer["board"])

    for _ in range(most):
        ask("step")
        ask("move", move="take", version=0)  # a refusal
        offered = ask("hint" if hints else "board").partition('name="move" value="')[2]
        if game["over"]:
            break
        ask("move", move=offered.partition('"')[0], version=game["version"])
    ask("resign")


def attach(kernel: Any) -> None:
    from game.bots.master import hosted

    hosted.host = kernel


def answer(request: str) -> str:
    from . import playing

    return json.dumps(playing.answer(json.loads(request)))
