"""Settings, and the small routes that hold the site together."""

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Player, Preferences, User
from game.models.people import LOOKS

from . import errors
from .fields import NOT_A_SWITCH, SWITCH
from .visits import Request


@require_POST
def save_settings(request: Request) -> HttpResponse:
    sent = {k: request.POST[k].strip().lower() for k in Preferences._fields if k in request.POST}
    looks = {name: sent.pop(name) for name in LOOKS if name in sent}
    if not set(sent.values()) <= SWITCH.keys():
        return errors.bad_input(request, str(NOT_A_SWITCH))
    if any(value not in LOOKS[name] for name, value in looks.items()):
        return errors.bad_request(request)
    pk = request.visit.require_player().pk
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=pk)
        player.remember(settings=player.settings | looks | {k: SWITCH[v] for k, v in sent.items()})
    back = request.POST.get("next", "")
    if url_has_allowed_host_and_scheme(back, request.get_host()):
        return redirect(back if back.startswith("/") else "home")
    return HttpResponse(status=204)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return errors.bad_request(request)
    if request.user.pk:
        User.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": _("Durak"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0e4630",
        "theme_color": "#0e4630",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    return render(request, "service-worker.js", content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    text = _("The server is out of reach. Your game is saved, and will wait for you.")
    return HttpResponse(render_to_string("error.html", {"text": text, "offline": True}))
