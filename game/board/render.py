"""The board of a game, live or in a replay."""

from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game import table
from game.engine import Kind, Move
from game.engine.moves import parse_seat_move
from game.table import Outcome, TableView

from . import coaching, pieces, plates, prompts, words
from .coaching import Advice
from .frames import Frame
from .prompts import Action

MOVES_TOLD = 4  # a board may follow several moves, and a screen reader is told each

Context = dict[str, Any]


def render_board(view: TableView, frame: Frame) -> SafeString:
    names = words.seat_names(view.seats, view.viewer)
    advice = coaching.hint(Move.parse(view.hint.move), view.hint.reason) if view.hint else None
    context = _cards(view, names, advice)
    if view.viewer is None:
        context["prompt"] = (
            _verdict(view, names) if view.over else prompts.waiting(view.cards, names)
        )
    else:
        context |= _ending(view, frame, names) if view.over else _turn(view, names)
    return frame.render("table/board.html", context)


def render_replay(view: TableView, frame: Frame, advice: Advice | None, *, own: bool) -> SafeString:
    names = words.seat_names(view.seats, view.viewer if own else None)
    context = _cards(view, names, advice)
    told = context["told"]
    caption = _verdict(view, names) if view.over else told[-1][1] if told else _("The deal")
    return frame.render("table/board.html", context | {"prompt": caption})


def _cards(view: TableView, names: list[str], advice: Advice | None) -> Context:
    cards, slots = view.cards, view.slots
    can_transfer = view.can_play and any(move.kind == Kind.TRANSFER for move in cards.legal)
    hand = pieces.sorted_hand(cards.hand, cards.trump_suit) if view.can_play else []
    first_told = max(0, len(cards.history) - MOVES_TOLD)
    language, practice = get_language(), view.kind == table.Kind.PRACTICE
    return {
        "version": str(view.version),
        "status": view.seats[cards.seat].outcome if view.over else "playing",
        "layout": f"m{cards.seats - 1} pairs{len(cards.table) + can_transfer}",
        "cards": pieces.markup(view, advice.move if advice else None),
        "plates": plates.markup(view, names),
        "advice": advice,
        "choices": pieces.choices(cards) if view.can_play else [],
        "transfer_slot": str(len(cards.table)) if can_transfer else "",
        "hand_ids": " ".join(f"b{slots.faces[card]}" for card in hand),
        "stock": str(cards.stock) if cards.stock else "",
        "trump_suit": cards.trump_suit,
        "trump_name": words.SUITS[cards.trump_suit],
        # With no stock to lie under, the trump card is the dealer's, and is shown at first.
        "dealers_trump": cards.trump * (cards.rules.deck == 6 * cards.seats and not cards.discard),
        "variant": _("Practice") if practice else words.variant_name(cards.rules.transfer),
        "duel": [names[cards.attacker], names[cards.defender]]
        * (cards.seats > 2 and not view.over),
        "told": [
            (str(number), _tell(line, names[int(line[0])], language))
            for number, line in enumerate(cards.history[first_told:], first_told + 1)
        ],
    }


@lru_cache(maxsize=4096)
def _tell(line: str, name: str, language: str) -> str:
    return f"{name}: {words.move_name(parse_seat_move(line)[1])}"


def _turn(view: TableView, names: list[str]) -> Context:
    cards, own, policy = view.cards, view.seats[view.cards.seat], view.kind.policy
    if own.resigned:
        prompt, action = _("You resigned. A bot plays on."), Action(_("Watching"))
    elif own.outcome:
        prompt, action = _("You are out, and you have won!"), Action(_("Watching"))
        if view.can_skip:
            action = Action(_("Skip to the result"), route="skip")
    elif own.away:
        prompt = _("Time ran out. A bot plays for you.")
        action = Action(_("I'm back"), route="back")
    else:
        prompt, action = prompts.prompt(cards, names), prompts.action(cards)
    return {
        "prompt": prompt,
        "action": action,
        "settled": bool(own.outcome),
        "fresh": not own.moved and not cards.discard and len(cards.history) < 8,
        "friends": policy.social,
        "can_hint": policy.hints and cards.awaited == cards.seat,
    }


def _ending(view: TableView, frame: Frame, names: list[str]) -> Context:
    own = view.seats[view.cards.seat]
    headlines = {
        Outcome.WON: _("You won!"),
        Outcome.DRAWN: _("A draw"),
        Outcome.LOST: _("You resigned") if own.resigned else _("You are the fool"),
    }
    return {
        "over": True,
        "settled": True,
        "headline": headlines[Outcome(own.outcome)],
        "prompt": _("A rematch is waiting!") if frame.rematch_offered else _verdict(view, names),
        "friends": view.kind.policy.social,
    }


def _verdict(view: TableView, names: list[str]) -> str:
    if view.fool is None:
        return _("Nobody is the fool")
    return _("The fool: %(name)s") % {"name": names[view.fool]}
