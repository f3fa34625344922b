"""Who is behind a request or a socket."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from game.models import Player, Visitor
from game.services import limits, players

GUEST_KEY = "guest"
_SEEN_KEY = "seen"


def visitor_of(request: HttpRequest) -> Visitor:
    if request.user.is_authenticated:
        return Visitor(user_id=request.user.pk)
    return Visitor(guest_id=request.session.get(GUEST_KEY))


def player_of(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have ever needed one."""
    known = vars(request)
    if "player" not in known:
        known["player"] = visitor_of(request).player()
    player: Player | None = known["player"]
    return player


def require_player(request: HttpRequest) -> Player:
    """The visitor's player. A newcomer becomes a guest here."""
    if player := player_of(request):
        return player
    limits.NEW_GUESTS.spend(address_of(request))
    player = vars(request)["player"] = players.enrol(visitor_of(request))
    if not player.user_id:
        request.session[GUEST_KEY] = player.pk
    request.session[_SEEN_KEY] = timezone.localdate().isoformat()
    return player


def note_visit(request: HttpRequest) -> None:
    """Once a day, starts the visitor's year afresh: the cookie's and the player's."""
    today = timezone.localdate().isoformat()
    if request.session.get(_SEEN_KEY) != today and (player := player_of(request)):
        players.note_visit(player)
        request.session[_SEEN_KEY] = today


def language_of(request: HttpRequest) -> str:
    chosen = getattr(request.user, "language", "")
    return chosen or translation.get_language_from_request(request)


def address_of(request: HttpRequest) -> str:
    """Each trusted proxy appends one address. Whatever stands before those, the client wrote."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.DURAK_PROXIES <= len(forwarded):
        return forwarded[-settings.DURAK_PROXIES].strip()
    return str(request.META.get("REMOTE_ADDR", ""))
