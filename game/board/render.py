"""The board of a game, live or in a replay."""

from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine import Move
from game.engine.moves import parse_seat_move
from game.table import Outcome, TableView

from . import coaching, pieces, plates, prompts, words
from .coaching import Advice
from .frames import Frame, Rematch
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
    if frame.seat_request:
        context["call"] = _("Somebody asks for a seat")
    return frame.render("table/board.html", context)


def render_replay(
    view: TableView, frame: Frame, advice: Advice | None, names: list[str]
) -> SafeString:
    context = _cards(view, names, advice)
    told = context["told"]
    caption = _verdict(view, names) if view.over else told[-1][1] if told else _("The deal")
    return frame.render("table/board.html", context | {"prompt": caption})


def _cards(view: TableView, names: list[str], advice: Advice | None) -> Context:
    cards, slots = view.cards, view.slots
    ways = pieces.ways_to_pass_on(cards) if view.can_play else []
    hand = pieces.sorted_hand(cards.hand, cards.trump_suit) if view.can_play else []
    first_told = max(0, len(cards.history) - MOVES_TOLD)
    language = get_language()
    return {
        "version": str(view.version),
        "status": view.seats[cards.seat].outcome if view.over else "playing",
        "layout": f"m{cards.seats - 1} pairs{len(cards.table) + len(ways)}"
        + " teams" * cards.rules.teams,
        "cards": pieces.markup(view, advice.move if advice else None),
        "plates": plates.markup(view, names),
        "advice": advice,
        "choices": pieces.choices(cards) if view.can_play else [],
        "slots": [
            (kind, str(i), words.PASSING_ON[kind]) for i, kind in enumerate(ways, len(cards.table))
        ],
        "hand_ids": " ".join(f"b{slots.faces[card]}" for card in hand),
        "stock": str(cards.stock) if cards.stock else "",
        "trump_suit": cards.trump_suit,
        "trump_name": words.SUITS[cards.trump_suit],
        # With no stock to lie under, the trump card is the dealer's, and is shown at first.
        "dealers_trump": cards.trump * (cards.rules.deck == 6 * cards.seats and not cards.discard),
        "variant": words.variant_name(cards.rules.transfer),
        "unscored": not view.kind.policy.scored,
        "duel": prompts.duel(cards, names) if cards.seats > 2 and not view.over else [],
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
    elif cards.seat not in cards.playing:
        prompt, action = _("You are out, and you have won!"), Action(_("Watching"))
        if view.paused:
            prompt = _("You are out. The others are away.")
        elif not own.outcome:
            prompt = _("You are out. Your team plays on.")
        if view.can_skip:
            action = Action(_("Skip to the result"), route="skip")
    elif own.left:
        prompt, action = _("You have left this table."), Action(_("Watching"))
    elif own.away:
        prompt = (
            _("The game waits for you.") if view.paused else _("Time ran out. A bot plays for you.")
        )
        action = Action(_("I'm back"), route="back")
    else:
        prompt, action = prompts.prompt(cards, names), prompts.action(cards)
    return {
        "prompt": prompt,
        "action": action,
        "settled": bool(own.outcome) or cards.seat not in cards.playing,
        "overdue": view.can_call_stand_in and {"seat": cards.awaited, "name": names[cards.awaited]},
        "call": _("The game waits for you.") if view.paused and cards.seat in cards.playing else "",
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
    if view.cards.rules.teams:
        headlines[Outcome.WON] = _("Your team won!")
        headlines[Outcome.LOST] = _("You resigned") if own.resigned else _("Your team lost")
    context = {
        "over": True,
        "settled": True,
        "headline": headlines[Outcome(own.outcome)],
        "prompt": _verdict(view, names),
        "friends": view.kind.policy.social,
        "again": _("Rematch") if view.kind.policy.fresh_deal else _("Try again"),
    }
    return context | (_offer(frame.rematch, own.declined) if frame.rematch else {})


def _offer(rematch: Rematch, declined: bool) -> Context:
    if rematch.accepted:
        return {"again": _("To the table")}
    if not rematch.offered_by:
        return {"prompt": _("The others have started a new game"), "again": _("To the table")}
    prompt = _("%(name)s offers a rematch") % {"name": rematch.offered_by}
    if declined:
        return {"prompt": _("You sit this one out"), "again": _("Play after all")}
    return {"prompt": prompt, "call": prompt, "again": _("Accept"), "can_decline": True}


def _verdict(view: TableView, names: list[str]) -> str:
    if view.fool is None:
        return _("Nobody is the fool")
    if view.seats[view.fool].resigned:
        return _("Resigned: %(name)s") % {"name": names[view.fool]}
    losers = {"name": ", ".join(names[seat] for seat in view.losers)}
    verdict = (_("The fools: %(name)s") if view.losers[1:] else _("The fool: %(name)s")) % losers
    return _("%(verdict)s, with epaulettes") % {"verdict": verdict} if view.epaulettes else verdict
