"""What a move does."""

from dataclasses import replace

from .cards import Card
from .errors import IllegalMove
from .legality import refusal, transfer_target
from .moves import Kind, Move
from .rules import HAND_SIZE
from .state import Pair, Result, State, clockwise

IDLE_BOUTS_TO_DRAW = 50

Hands = tuple[tuple[Card, ...], ...]


def play(state: State, seat: int, move: Move) -> State:
    """The state after the move. Raises `IllegalMove` with the reason."""
    if reason := refusal(state, seat, move):
        raise IllegalMove(reason)
    state = replace(
        state,
        hands=_without(state.hands, seat, move.card),
        known=_without(state.known, seat, move.card),
        table=_table_after(state.table, move),
        taking=state.taking or move.kind == Kind.TAKE,
        passed=_passes_after(state, seat, move),
        history=(*state.history, f"{seat} {move}"),
    )
    if move.kind == Kind.TRANSFER:
        target = transfer_target(state)
        assert target is not None
        return replace(state, attacker=seat, defender=target)
    if move.kind == Kind.PASS and len(state.passed) == len(state.throwers):
        return _end_bout(state)
    return state


def _without(hands: Hands, seat: int, card: Card) -> Hands:
    if card not in hands[seat]:
        return hands
    return (*hands[:seat], tuple(held for held in hands[seat] if held != card), *hands[seat + 1 :])


def _table_after(table: tuple[Pair, ...], move: Move) -> tuple[Pair, ...]:
    if move.kind == Kind.DEFEND:
        return tuple(Pair(p.attack, move.card) if p.attack == move.target else p for p in table)
    return (*table, Pair(move.card)) if move.card else table


def _passes_after(state: State, seat: int, move: Move) -> tuple[int, ...]:
    if seat == state.defender:
        return ()
    return tuple(sorted((*state.passed, seat))) if move.kind == Kind.PASS else state.passed


def _end_bout(state: State) -> State:
    hands, known, stock = list(state.hands), list(state.known), state.stock
    if state.taking:
        hands[state.defender] += state.table_cards
        known[state.defender] += state.table_cards

    drawers = (state.opener, *clockwise(state.playing, after=state.opener))
    for seat in sorted(drawers, key=lambda seat: seat == state.defender):
        wanted = max(0, HAND_SIZE - len(hands[seat]))
        drawn, stock = stock[:wanted], stock[wanted:]
        hands[seat] += drawn
        if state.trump in drawn:
            known[seat] += (state.trump,)

    playing = tuple(seat for seat in state.playing if hands[seat])
    idle_bouts = state.idle_bouts + 1 if state.taking and stock == state.stock else 0
    after = replace(
        state,
        hands=tuple(hands),
        known=tuple(known),
        stock=stock,
        discard=state.discard if state.taking else state.discard + state.table_cards,
        table=(),
        taking=False,
        passed=(),
        playing=playing,
        idle_bouts=idle_bouts,
    )
    if len(playing) == 1:
        return replace(after, result=Result(playing[0]))
    if not playing or idle_bouts == IDLE_BOUTS_TO_DRAW:
        return replace(after, result=Result(None, drawn=state.playing))

    leader = state.defender
    if state.taking or leader not in playing:
        leader = clockwise(playing, after=leader)[0]
    defender = clockwise(playing, after=leader)[0]
    return replace(after, opener=leader, attacker=leader, defender=defender)
