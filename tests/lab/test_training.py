import re

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.core.bots.master.kernel.critic import Critic, set_targets
from game.core.bots.master.kernel.features import DUEL_PLANES, UNSEEN
from game.core.bots.master.kernel.jit import records
from game.core.bots.master.kernel.learning import add_gradients
from game.core.bots.master.kernel.net import Net, evaluate, forget
from game.core.bots.master.kernel.selfplay import Sample
from game.core.bots.master.weights import blank_net
from game.lab import training
from game.lab.soap import Soap
from game.lab.training import Trainer, train

pytestmark = pytest.mark.slow


def test_a_resumed_run_makes_the_same_weights_as_an_unbroken_one(tmp_path, capsys, monkeypatch):
    def stop_at(lesson):
        def say(line):
            if lesson in line:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            train(500, 1, tmp_path / "resumed.npy", tmp_path / "resumed.npy.checkpoint", say)

    monkeypatch.setattr(training, "REPORT_GAMES", 50)  # so that a critic's lesson has a break in it
    call_command("train", tmp_path / "whole.npy", "--games=500")
    in_use = [tmp_path / "resumed.npy", tmp_path / "resumed-crowd.npy"]
    for net in in_use:
        net.write_bytes(b"a net that is in use")
    stop_at("larger tables")
    stop_at("with a new critic")
    assert {net.read_bytes() for net in in_use} == {b"a net that is in use"}
    with np.load(tmp_path / "resumed.npy.checkpoint") as checkpoint:
        halted = np.trim_zeros(checkpoint["state"][0].astype(np.float16), "b")
    call_command("train", tmp_path / "resumed.npy", "--games=500")
    assert re.search(r"after \d+ games\n500 of 500 games", capsys.readouterr().out)
    for name in ("{}.npy", "{}-crowd.npy"):
        whole, resumed = (np.load(tmp_path / name.format(run)) for run in ("whole", "resumed"))
        assert np.array_equal(whole, resumed)
    assert not np.array_equal(np.load(tmp_path / "whole.npy"), halted)
    assert (tmp_path / "whole.npy").stat().st_size < 700_000


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="not a checkpoint"):
        call_command("train", tmp_path / "out.npy", f"--checkpoint={tmp_path / 'notes'}")
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.fixture(scope="module")
def begun():
    """The critic's lesson, just begun on a net of random numbers; and that net before."""
    t = Trainer(seed=2)
    before, numbers = blank_net(Net)
    numbers[:] = t.weights[0]
    t.judged.begin(seed=2)
    return t.judged, before


def value(net, mind, sample):
    forget(mind)
    mind.planes[:] = sample.planes
    return evaluate(net, mind)


def test_new_units_change_no_value_and_the_critic_starts_with_the_nets(begun):
    lesson, before = begun
    table = lesson.tables[0]
    steps = table.play(lesson.net, lesson.critic, games=1, seed=1)[1]
    assert lesson.net.third.any()
    for step in steps:
        judged = value(lesson.critic, table.judges[0], step)
        step.planes[DUEL_PLANES:] = 0
        old, new = (value(net, table.minds[0], step) for net in (before, lesson.net))
        assert [new, judged] == pytest.approx([old, old], abs=1e-4)


def test_a_new_critic_starts_with_the_values_of_a_net_that_an_old_one_taught():
    trainer = Trainer(seed=2)
    lesson, table = trainer.judged, trainer.judged.tables[0]
    lesson.begin(seed=2)
    lesson.critic_weights += 0.01
    lesson.net.third_value[:], lesson.net.third_bias[:] = 0.05, 0.1
    lesson.begin(seed=3)
    for step in table.play(lesson.net, lesson.critic, games=1, seed=1)[1]:
        judged = value(lesson.critic, table.judges[0], step)
        step.planes[DUEL_PLANES:] = 0
        assert judged == pytest.approx(value(lesson.net, table.minds[0], step), abs=0.01)


def test_only_the_critic_is_shown_the_hidden_cards(begun):
    lesson = begun[0]
    samples, steps = lesson.tables[0].play(lesson.net, lesson.critic, games=3, seed=1)
    assert not samples["planes"][:, DUEL_PLANES:].any()
    hidden, unseen = (steps["planes"][:, plane] for plane in (DUEL_PLANES, UNSEEN))
    assert np.bitwise_count(hidden[0]) == 6
    assert not (hidden & ~unseen).any()


def test_a_random_move_does_not_count_against_the_move_before_it():
    steps = records(Sample, 3)
    steps["seat"] = 0, 1, 0
    steps["estimate"][:, 0] = 0.5, 0.1, 0.9  # seat 1 blunders, and the critic knows it
    steps["target"][:, 0] = 0.5, 0.4, 0.9  # what its own choice was worth
    set_targets(steps, 0, 3, 0.9)
    assert steps["target"][:, 0] == pytest.approx([0.6, 0.1, 0.9])


def test_soap_fits_inputs_that_go_together():
    rng = np.random.default_rng(0)
    inputs = (rng.normal(size=(200, 1)) + 0.05 * rng.normal(size=(200, 8))).astype(np.float32)
    true, weights = rng.normal(0, 0.3, (8, 3)).astype(np.float32), np.zeros((8, 3), np.float32)
    soap = Soap(weights)
    for number in range(1, 401):
        soap.step(inputs.T @ inputs @ (weights - true), 0.03 * (1 - number / 400), number)
    assert weights == pytest.approx(true, abs=0.02)


@pytest.mark.parametrize("learner", ["net", "critic"])
@pytest.mark.parametrize(
    "layer", ["first", "second", "second_bias", "value", "third", "third_bias", "third_value"]
)
def test_gradients_match_finite_differences(begun, layer, learner):
    lesson, table, judged = begun[0], begun[0].tables[0], learner == "critic"
    layout, mind = (Critic, table.judges[0]) if judged else (Net, table.minds[0])
    (net, numbers), all_slopes = blank_net(layout), blank_net(layout)[0]
    numbers[:] = lesson.critic_weights if judged else lesson.weights
    numbers += np.random.default_rng(1).normal(0, 0.02, len(numbers))  # so every unit has a say
    samples = table.play(lesson.net, lesson.critic, games=1, seed=1)[judged]
    batch = np.arange(3, 9)
    samples["target"] = 1
    add_gradients(net, all_slopes, mind, samples, batch, False)
    weights, slopes = net[layer].reshape(-1), all_slopes[layer].reshape(-1)
    steepest = np.abs(slopes).argmax()

    def loss_after(step):
        weights[steepest] += step
        return sum(np.log1p(np.exp(-value(net, mind, samples[index]))) for index in batch)

    measured = (loss_after(1e-3) - loss_after(-2e-3)) / 2e-3
    assert measured == pytest.approx(slopes[steepest], rel=0.02)
