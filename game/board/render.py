"""The one place where a game's state is narrowed to what a seat may see."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game import engine
from game.engine import Kind, Move, SeatView
from game.engine.moves import parse_seat_move
from game.engine.slots import slots_of
from game.models import Game, Outcome, Seat, Status

from . import coaching, pieces, plates, prompts, words
from .prompts import Action

MOVES_TOLD = 4  # a board may follow several moves, and a screen reader is told each

Context = dict[str, Any]


def render_board(game: Game, seat: Seat, origin: str = "", refusal: str = "") -> SafeString:
    """The board of the person at `seat`. `origin` is the site's address, for the invitation."""
    player = seat.player
    assert player
    common = {
        "id": str(game.pk),
        "version": str(game.version),
        "commitment": game.commitment,
        "refusal": refusal,
        "score": player,
        "score_line": _score_line(player.wins, player.draws, player.losses, get_language()),
    }
    if game.status == Status.LOBBY:
        return _render("table/lobby.html", common | _lobby(game, seat, origin))

    names = [words.seat_name(other, seat.number) for other in game.sitters]
    view = engine.view_of(game.state, seat.number)
    interactive = not game.is_over and not seat.resigned
    hint = seat.hint if interactive and seat.hint and seat.hint["length"] == game.length else None
    advice = Move.parse(hint["move"]) if hint else None
    shown = [game.fool] if game.is_over and game.fool is not None else []
    context = common | _table(game, view, names, shown, interactive, advice, over=game.is_over)
    if game.is_over:
        context |= _ending(game, seat, names)
    else:
        context |= _turn(game, seat, view, names)
    if hint and advice:
        context["advice"] = coaching.hint(advice, hint["reason"])
    return _render("table/board.html", context)


def render_frame(
    game: Game, seat: Seat, length: int, *, all_hands: bool, own: bool, verdict: Context | None
) -> SafeString:
    """A finished game after `length` moves, from `seat`. It rewinds `game`, in memory."""
    moves = list(game.history())
    game.set_up(game.start())
    for mover, move in moves[:length]:
        game.advance(mover, move)
    names = [words.seat_name(other, seat.number if own else None) for other in game.sitters]
    view = engine.view_of(game.state, seat.number)
    over = length == len(moves)
    shown = list(range(view.seats)) if all_hands else []
    if over and game.fool is not None:
        shown.append(game.fool)
    advice = coaching.second_opinion(verdict, length) if verdict else None
    context = _table(game, view, names, shown, False, advice.move if advice else None, over=over)
    told = context["told"]
    caption = _verdict(game, names) if over else told[-1][1] if told else _("The deal")
    return _render(
        "table/board.html",
        context
        | {
            "id": str(game.pk),
            "version": str(length),
            "status": seat.outcome if over else "playing",
            "replay": True,
            "prompt": caption,
            "advice": advice,
        },
    )


def _render(template: str, context: Context) -> SafeString:
    return mark_safe(render_to_string(template, context))


@lru_cache(maxsize=4096)
def _score_line(wins: int, draws: int, losses: int, language: str) -> SafeString:
    return _render("parts/score.html", {"score": {"wins": wins, "draws": draws, "losses": losses}})


def _table(
    game: Game,
    view: SeatView,
    names: list[str],
    shown: list[int],
    interactive: bool,
    advice: Move | None,
    *,
    over: bool,
) -> Context:
    assert game.is_over or not shown
    slots = slots_of(game.orders[view.seat].split(), game.state, [view.seat, *shown])
    open_hands = {number: game.state.hands[number] for number in shown}
    fool = game.fool if over else None
    layout = pieces.Layout(view, slots, open_hands, interactive, advice, fool, over)
    can_transfer = interactive and any(move.kind == Kind.TRANSFER for move in view.legal)
    hand = pieces.sorted_hand(view.hand, view.trump_suit) if interactive else []
    first_told = max(0, len(view.history) - MOVES_TOLD)
    language = get_language()
    return {
        "layout": f"m{view.seats - 1} pairs{len(view.table) + can_transfer}",
        "cards": pieces.markup(layout),
        "plates": plates.markup(game, view, names, over=over),
        "choices": pieces.choices(view) if interactive else [],
        "transfer_slot": str(len(view.table)) if can_transfer else "",
        "hand_ids": " ".join(f"b{slots.faces[card]}" for card in hand),
        "stock": str(view.stock) if view.stock else "",
        "trump_suit": view.trump_suit,
        "trump_name": words.SUITS[view.trump_suit],
        # With no stock to lie under, the trump card is the dealer's, and is shown at first.
        "dealers_trump": view.trump if _all_dealt(view) and not view.discard else "",
        "variant": _("Practice") if game.practice else words.variant_name(game.transfer),
        "duel": [names[view.attacker], names[view.defender]] if view.seats > 2 and not over else [],
        "told": [
            (str(number), _tell(line, names[int(line[0])], language))
            for number, line in enumerate(view.history[first_told:], first_told + 1)
        ],
    }


def _all_dealt(view: SeatView) -> bool:
    return view.rules.deck == 6 * view.seats


@lru_cache(maxsize=4096)
def _tell(line: str, name: str, language: str) -> str:
    return f"{name}: {words.move_name(parse_seat_move(line)[1])}"


def _turn(game: Game, seat: Seat, view: SeatView, names: list[str]) -> Context:
    if seat.resigned:
        prompt, action = _("You resigned. A bot plays on."), Action(_("Watching"))
    elif seat.outcome:
        can_skip = not game.hurried and all(other.outcome for other in game.people)
        prompt = _("You are out, and you have won!")
        action = (
            Action(_("Skip to the result"), route="skip") if can_skip else Action(_("Watching"))
        )
    elif seat.number in game.away:
        prompt, action = (
            _("Time ran out. A bot plays for you."),
            Action(_("I'm back"), route="back"),
        )
    else:
        prompt, action = prompts.prompt(view, names), prompts.action(view)
    return {
        "status": "playing",
        "prompt": prompt,
        "action": action,
        "settled": bool(seat.outcome),
        "fresh": seat.number not in game.moved and not view.discard and game.length < 8,
        "friends": bool(game.invite),
        "can_hint": not game.invite and view.awaited == seat.number,
    }


def _ending(game: Game, seat: Seat, names: list[str]) -> Context:
    headlines = {
        Outcome.WON: _("You won!"),
        Outcome.DRAWN: _("A draw"),
        Outcome.LOST: _("You resigned") if seat.resigned else _("You are the fool"),
    }
    return {
        "status": seat.outcome,
        "over": True,
        "settled": True,
        "headline": headlines[Outcome(seat.outcome)],
        "prompt": _("A rematch is waiting!")
        if game.invite and game.rematch_id
        else _verdict(game, names),
        "friends": bool(game.invite),
        "next_commitment": engine.commitment_to(game.rematch_secret),
    }


def _verdict(game: Game, names: list[str]) -> str:
    if game.fool is None:
        return _("Nobody is the fool")
    return _("The fool: %(name)s") % {"name": names[game.fool]}


def _lobby(game: Game, seat: Seat, origin: str) -> Context:
    sitters = {other.number: other for other in game.sitters}
    if seat.number != game.host:
        prompt = _("%(name)s will start the game") % {"name": words.seat_name(sitters[game.host])}
    elif len(sitters) < game.seat_count:
        prompt = _("Bots will take the free seats")
    else:
        prompt = _("Every seat is taken")
    return {
        "prompt": prompt,
        "is_host": seat.number == game.host,
        "link": origin + reverse("join", args=[game.invite]),
        "invite": game.invite,
        "rules": words.rules_in_force(game.rules),
        "clock": game.clock,
        "level": game.level,
        "level_name": words.LEVELS[game.level],
        "has_tally": any(game.tally),
        "places": [
            {
                "number": number,
                "name": words.seat_name(sitters[number]) if number in sitters else "",
                "is_you": number == seat.number,
                "is_host": number == game.host,
                "losses": game.tally[number],
            }
            for number in range(game.seat_count)
        ],
    }
