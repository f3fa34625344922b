"""The coach's codes in plain words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from game.engine import Move

from . import words

_ = gettext_lazy

GRADES = {
    "best": _("Best move"),
    "fine": _("Good move"),
    "mistake": _("Mistake"),
    "blunder": _("Blunder"),
}
HINT_REASONS = {
    "only_move": _("It is your only move."),
    "forced_win": _("Every card is known now, and this wins against any play."),
    "holds_draw": _("No win can be forced, but this secures a draw."),
    "cannot_beat_all": _("You cannot beat everything on the table."),
    "take_saves_trumps": _("Beating would cost you a trump."),
    "no_new_rank": _("It puts no new rank on the table to throw in to."),
    "only_trump_beats": _("Only a trump can beat that card."),
    "cheapest_defence": _("It is your lowest card that beats it."),
    "passes_attack_on": _("Somebody else will have to defend."),
    "show_keeps_trump": _("Somebody else will have to defend, and you keep the trump."),
    "defender_takes": _("The defender is taking, so you get rid of it."),
    "unbeatable": _("The defender can have nothing that beats it."),
    "costs_a_trump": _("The defender can beat it only with a trump."),
    "leads_a_pair": _("You have another of this rank to throw in."),
    "cheapest_attack": _("It is your lowest card that can be played."),
    "keeps_trumps": _("You could throw in only trumps. Keep them."),
    "keeps_high_cards": _("You could throw in only strong cards. Keep them."),
    "best_chances": _("Master finds no move with better chances."),
    "natural_move": _("No move promises more, and this keeps the game going."),
}
_THROWN_AWAY = {
    ("won", "lost"): _("This lost a won game."),
    ("won", "drawn"): _("This turned a won game into a draw."),
    ("drawn", "lost"): _("This lost a drawn game."),
}


class Advice(NamedTuple):
    move: Move
    text: str
    played: Move | None = None  # in a review: the move that was made instead
    grade: str = ""


def hint(move: Move, reason: str) -> Advice:
    return Advice(move, str(HINT_REASONS[reason]))


def second_opinion(verdict: dict[str, Any], index: int, history: Sequence[str]) -> Advice | None:
    """The better move, if the reviewed seat had one at this point."""
    for decision in verdict["decisions"]:
        if decision["index"] == index and decision["grade"] != "best":
            return judge(decision, history)
    return None


def judge(decision: dict[str, Any], history: Sequence[str]) -> Advice:
    points = {"points": round(100 * decision["loss"])}
    if exact := _THROWN_AWAY.get(tuple(decision["solved"] or ())):
        text = str(exact)
    elif points["points"]:
        text = gettext("It cost %(points)s%% of your chances.") % points
    else:
        text = gettext("It cost next to nothing.")
    before = history[: decision["index"]]
    best, played = (words.named(Move.parse(decision[key]), before) for key in ("best", "played"))
    return Advice(best, text, played, decision["grade"])
