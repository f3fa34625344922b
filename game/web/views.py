"""The small routes that hold the site together."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import User

from . import errors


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
