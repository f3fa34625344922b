"""What the search adds for two seats late in a game: guesses, and playouts that learn."""

from collections import Counter
from dataclasses import replace
from math import log
from random import Random

import numpy as np
import pytest

from game.core.bots.master import choice, judge, plans
from game.core.bots.master.encoding import card_numbers
from game.core.bots.master.judge import Effort
from game.core.bots.master.kernel.inference import pick_hand
from game.core.engine import Rules, deal, play
from tests.core.bots.games import NEWER_TABLES, SOME_TABLES, random_game, view_to_act

DUELS = [rules for rules, seats in SOME_TABLES + NEWER_TABLES if seats == 2]


@pytest.fixture
def every_move_races(monkeypatch):
    wide = [plan._replace(first_margin=9, margin=99) for plan in plans.DUEL]
    monkeypatch.setattr(plans, "DUEL", wide)


def guesses(view):
    """The hands that the search guessed at, as masks, and the share of each."""
    job = judge.desk.job
    job.weights[:] = 0
    judge.ratings(view, Effort(work=2_200_000, nodes=0), Random(0))
    made = np.count_nonzero(job.weights)
    return job.hands[:made].tolist(), np.diff(job.weights[:made], prepend=0) / job.weights.max(
        initial=1e-99
    )


def late(states):
    return [s for s in states if 2 <= len(s.stock) <= 4 and len(view_to_act(s).legal) > 1]


def played_by_the_net(rules, seed):
    state = deal(rules, 2, str(seed))
    while not state.result:
        yield state
        state = play(state, state.to_act, choice.play(view_to_act(state), Random(0), 0)[0])


def unseen(state):
    other = 1 - state.to_act
    return {*state.hands[other], *state.stock} - {*state.known[other], state.trump}


@pytest.mark.usefixtures("every_move_races")
@pytest.mark.parametrize("rules", DUELS)
def test_every_guess_is_a_hand_that_the_other_seat_could_hold(rules):
    states = late(state for seed in range(3) for state, _, _ in random_game(rules, 2, seed))
    assert states
    for state in states[::2]:
        numbers, other = card_numbers(state.trump_suit), 1 - state.to_act
        hidden = set(state.hands[other]) - set(state.known[other])
        hands, shares = guesses(view_to_act(state))
        assert {hand.bit_count() for hand in hands} == {len(hidden)}
        assert not any(hand & ~sum(1 << numbers[c] for c in unseen(state)) for hand in hands)
        assert shares.min() > 0  # no move, however odd, rules a hand out


@pytest.mark.usefixtures("every_move_races")
def test_guesses_find_the_hidden_cards_better_than_the_beliefs_alone():
    surprise = np.zeros(2)
    for state in late(s for seed in range(40) for s in played_by_the_net(Rules(), seed))[::2]:
        view, numbers = view_to_act(state), card_numbers(state.trump_suit)
        judge.ratings(view, Effort(0, 0), Random(0))
        beliefs = 1 / (1 + np.exp(-judge.desk.job.odds))
        hands, shares = guesses(view)
        for card in unseen(state):
            guessed = shares @ (np.array(hands) >> numbers[card] & 1)
            chances = np.clip([beliefs[numbers[card]], guessed], 0.01, 0.99)
            surprise -= [log(1 - c if card in state.stock else c) for c in chances]
    assert surprise[1] < 0.95 * surprise[0]


@pytest.mark.usefixtures("every_move_races")
def test_each_guessed_hand_gets_its_share_of_a_hundred_deals():
    """By lot, a hand's count would often be out by five or more."""
    job = judge.desk.job
    for state in late(s for seed in range(3) for s in played_by_the_net(Rules(), seed)):
        hands, shares = guesses(view_to_act(state))
        owed = Counter()
        for hand, share in zip(hands, shares, strict=True):
            owed[hand] += 100 * share
        for number in range(100):
            pick_hand(job, len(hands), float(number))
            owed[sum(1 << card for card in range(64) if job.odds[card] > 0)] -= 1
        assert max(map(abs, owed.values())) < 3


@pytest.mark.usefixtures("every_move_races")
def test_a_history_that_does_not_lead_here_from_a_deal_gives_no_guesses():
    view = view_to_act(late(played_by_the_net(Rules(), 1))[-1])
    assert guesses(view)[0]
    for history in (
        (),
        view.history[-1:],
        view.history[-9:],
        view.history[:-3],
        view.history[::-1],
    ):
        assert not guesses(replace(view, history=history))[0]


@pytest.mark.slow
def test_playouts_that_learn_find_wins_that_the_net_and_the_solver_miss(monkeypatch):
    """The solver is given no nodes at first, and then enough to check the choice.

    Plain playouts find most of these wins too, so it takes many to tell the two apart.
    """

    def wins(view, work):
        move = choice.pick(view, judge.ratings(view, Effort(work, 0), Random(0))).move
        checked = judge.ratings(view, Effort(0, 300_000), Random(0), move)
        return (checked[view.legal.index(move)].exact or 0) > 0.5

    states = (s for seed in range(1000) for s in played_by_the_net(Rules(), seed))
    views = [view_to_act(state) for state in states if len(state.stock) < 2]
    missed = [
        view
        for view in views
        if (judge.chance(view, Effort(0, 20_000)) > 0.999) and not wins(view, 0)
    ]
    # With no solver at the end of a playout either, only their learning can correct the net.
    monkeypatch.setattr(plans, "DUEL", [plans.DUEL[-1]._replace(leaf_nodes=0)])
    learning = sum(wins(view, 1_000_000) for view in missed)
    monkeypatch.setattr(plans, "DUEL", [plans.DUEL[-1]._replace(trust=0)])
    assert learning > max(len(missed) / 2, sum(wins(view, 1_000_000) for view in missed))


def test_the_search_leaves_what_is_proven_as_it_was():
    proven = 0
    for state in (s for seed in range(20) for s in played_by_the_net(Rules(transfer=True), seed)):
        if len(state.stock) < 2:
            view = view_to_act(state)
            alone, raced = (judge.ratings(view, Effort(w, 500), Random(0)) for w in (0, 50_000))
            for before, after in zip(alone, raced, strict=True):
                assert after == before if before.exact is not None else after.exact is None
                proven += before.exact is not None and raced != alone
    assert proven


@pytest.mark.parametrize(("seats", "part"), [(2, 0.7), (4, 1)])
def test_transfers_cut_only_a_duels_share_of_the_work(seats, part):
    plain, transfer = (
        plans.plan_for(view_to_act(deal(Rules(transfer=on), seats, "plans")))
        for on in (False, True)
    )
    assert transfer == plain._replace(share=part * plain.share)
