"""Which moves are allowed. The list of legal moves is whatever `refusal` lets through."""

from .cards import Card, beats, in_order, rank_of, suit_of
from .errors import Reason
from .moves import PASS, TAKE, Kind, Move
from .state import State, clockwise


def refusal(state: State, seat: int, move: Move) -> Reason | None:
    if state.result:
        return Reason.GAME_OVER
    if seat not in state.playing:
        return Reason.OUT_OF_PLAY
    if move.card and move.card not in state.hands[seat]:
        return Reason.NOT_IN_HAND
    if (seat == state.defender) == (move.kind in (Kind.ATTACK, Kind.PASS)):
        return Reason.NOT_YOUR_TURN
    if seat == state.defender:
        return _defender_refusal(state, move)
    return _thrower_refusal(state, seat, move)


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    hand = in_order(state.hands[seat])
    if seat == state.defender:
        candidates = [Move(Kind.DEFEND, card, target) for target in state.unbeaten for card in hand]
        if state.rules.transfer:
            candidates += [Move(Kind.TRANSFER, card) for card in hand]
        candidates.append(TAKE)
    else:
        candidates = [*(Move(Kind.ATTACK, card) for card in hand), PASS]
    return tuple(move for move in candidates if not refusal(state, seat, move))


def transfer_target(state: State) -> int | None:
    seats = clockwise(state.playing, after=state.defender)
    return next((seat for seat in seats if state.hands[seat] or state.stock), None)


def _thrower_refusal(state: State, seat: int, move: Move) -> Reason | None:
    if not state.table:
        if seat != state.attacker:
            return Reason.NOT_YOUR_TURN
        return Reason.PASS_TOO_EARLY if move == PASS else None
    if state.rules.neighbours_only and seat not in state.throwers:
        return Reason.NOT_A_NEIGHBOUR
    if seat in state.passed:
        return Reason.ALREADY_PASSED
    if move == PASS:
        return Reason.PASS_TOO_EARLY if state.unbeaten and not state.taking else None
    if len(state.table) >= state.limit:
        return Reason.TABLE_FULL
    if rank_of(move.card) not in map(rank_of, state.table_cards):
        return Reason.RANK_NOT_ON_TABLE
    if len(state.hands[state.defender]) <= len(state.unbeaten):
        return Reason.DEFENDER_SHORT
    return None


def _defender_refusal(state: State, move: Move) -> Reason | None:
    if not state.table:
        return Reason.NOT_YOUR_TURN
    if state.taking:
        return Reason.ALREADY_TAKING
    if move.kind == Kind.TRANSFER:
        return _transfer_refusal(state, move.card)
    unbeaten = state.unbeaten
    if not unbeaten:
        return Reason.NOTHING_TO_BEAT
    if move == TAKE:
        return None
    if move.target not in unbeaten:
        return Reason.NO_SUCH_ATTACK
    if beats(move.card, move.target, state.trump_suit):
        return None
    return Reason.TOO_LOW if suit_of(move.card) == suit_of(move.target) else Reason.WRONG_SUIT


def _transfer_refusal(state: State, card: Card) -> Reason | None:
    if not state.rules.transfer:
        return Reason.TRANSFER_OFF
    if len(state.unbeaten) < len(state.table):
        return Reason.TRANSFER_TOO_LATE
    if rank_of(card) != rank_of(state.table[0].attack):
        return Reason.TRANSFER_WRONG_RANK
    if len(state.table) >= state.limit:
        return Reason.TABLE_FULL
    target = transfer_target(state)
    if target is None or len(state.hands[target]) <= len(state.table):
        return Reason.TRANSFER_TARGET_SHORT
    return None
