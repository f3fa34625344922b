"""The coach's codes in plain words."""

from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from game.engine import Move

_ = gettext_lazy

GRADES = {"best": _("Best"), "fine": _("Fine"), "mistake": _("Mistake"), "blunder": _("Blunder")}
HINT_REASONS: dict[str, Any] = {}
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
    return Advice(move, str(HINT_REASONS.get(reason, "")))


def second_opinion(verdict: dict[str, Any], index: int) -> Advice | None:
    """The better move, if the reviewed seat had one at this point."""
    for decision in verdict["decisions"]:
        if decision["index"] == index and decision["grade"] != "best":
            return judge(decision)
    return None


def judge(decision: dict[str, Any]) -> Advice:
    points = {"points": round(100 * decision["loss"])}
    if exact := _THROWN_AWAY.get(tuple(decision["solved"] or ())):
        text = str(exact)
    elif points["points"]:
        text = gettext("It cost %(points)s%% of your chances.") % points
    else:
        text = gettext("It cost next to nothing.")
    best, played = Move.parse(decision["best"]), Move.parse(decision["played"])
    return Advice(best, text, played, decision["grade"])
