"""The table, and all that a seated person does at it."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.board import render_board, words
from game.engine import IllegalMove, Malformed, Move
from game.models import Game, Visitor
from game.services import deals, limits, lobby, moves, presence, seating
from game.services.changes import Refused
from game.visitors import visitor_of

from . import errors
from .access import own_seat
from .forms import SeedForm, first_error, whole_number


@require_safe
@never_cache
def table(request: HttpRequest, game_id: UUID) -> HttpResponse:
    seat = own_seat(request, game_id)
    game = moves.catch_up(presence.arrive(seat.game, seat, presence.POLL_LEASE))
    if _wants_fragment(request) and request.GET.get("version") == str(game.version):
        return HttpResponse(status=204)
    return _show(request, game)


@require_POST
def move(request: HttpRequest, game_id: UUID) -> HttpResponse:
    def play(visitor: Visitor) -> Game:
        chosen = Move.parse(request.POST.get("move"))
        return moves.play(game_id, visitor, chosen, _number(request, "version"))

    return _act(request, game_id, play)


@require_POST
def hint(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _act(request, game_id, lambda who: seating.ask_hint(game_id, who), limits.HINTS)


@require_POST
def back(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _act(request, game_id, lambda who: seating.come_back(game_id, who))


@require_POST
def skip(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _act(request, game_id, lambda who: seating.skip_to_result(game_id, who))


@require_POST
def react(request: HttpRequest, game_id: UUID) -> HttpResponse:
    def say(visitor: Visitor) -> Game:
        if (reaction := request.POST.get("reaction", "").strip().lower()) not in words.REACTIONS:
            raise Malformed("unknown reaction")
        return seating.react(game_id, visitor, reaction)

    return _act(request, game_id, say, limits.REACTIONS)


@require_POST
def start(request: HttpRequest, game_id: UUID) -> HttpResponse:
    def deal(visitor: Visitor) -> Game:
        if not (form := SeedForm(request.POST)).is_valid():
            raise Malformed("bad salt")
        return lobby.start(game_id, visitor, form.seed())

    return _act(request, game_id, deal)


@require_POST
def unseat(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _act(request, game_id, lambda who: lobby.unseat(game_id, who, _number(request, "seat")))


@require_POST
def resign(request: HttpRequest, game_id: UUID) -> HttpResponse:
    visitor = visitor_of(request)
    limits.MOVES.spend(visitor.key)
    seating.resign(game_id, visitor)
    game = Game.objects.filter(pk=game_id).first()
    still_seated = game and any(visitor.owns(seat.player) for seat in game.sitters)
    if not game or not still_seated or request.POST.get("then") == "home":
        return redirect("home")
    return _show(request, game) if _wants_fragment(request) else redirect(game)


@require_POST
def rematch(request: HttpRequest, game_id: UUID) -> HttpResponse:
    own_seat(request, game_id)
    if not (form := SeedForm(request.POST)).is_valid():
        return errors.bad_input(request, first_error(form))
    visitor = visitor_of(request)
    limits.NEW_GAMES.spend(visitor.key)
    game = deals.rematch(game_id, visitor, form.seed())
    # The invitation leads a seated person to the table, and offers anyone else a seat.
    return redirect("join", game.invite) if game.invite else redirect(game)


def _act(
    request: HttpRequest,
    game_id: UUID,
    action: Callable[[Visitor], Game],
    rate: limits.Rate = limits.MOVES,
) -> HttpResponse:
    """Answers with the board: the new one, or the current one with the reason for a refusal."""
    visitor = visitor_of(request)
    if not any(visitor):
        return errors.not_found(request)
    rate.spend(visitor.key)
    try:
        return _show(request, action(visitor))
    except Malformed:
        status, refusal = 400, _("We could not read that move.")
    except (IllegalMove, Refused) as error:
        status, refusal = 409, str(words.REFUSALS[error.reason])
    return _show(request, Game.load(game_id), status, refusal)


def _number(request: HttpRequest, name: str) -> int:
    if (number := whole_number(request.POST.get(name))) is None:
        raise Malformed(f"{name} must be a number")
    return number


def _wants_fragment(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def _show(request: HttpRequest, game: Game, status: int = 200, refusal: str = "") -> HttpResponse:
    seat = game.seat_of(visitor_of(request))
    origin = request.build_absolute_uri("/")[:-1] if game.invite else ""
    board = render_board(game, seat, origin, refusal)
    if _wants_fragment(request):
        return HttpResponse(board, status=status)
    vars(request)["player"] = seat.player
    context = {
        "board": board,
        "id": game.pk,
        "rules": words.rules_in_force(game.rules),
        "level": game.level,
        "commitment": game.commitment,
        "reactions": words.REACTIONS.items() if game.invite else (),
    }
    return render(request, "table/page.html", context, status=status)
