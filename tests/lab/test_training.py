import numpy as np
import pytest
from django.core.management import CommandError, call_command

from game.bots.master.kernel.learning import add_gradients, self_play
from game.bots.master.kernel.net import evaluate, forget
from game.lab.training import Trainer


def test_a_resumed_run_makes_the_same_weights_as_an_unbroken_one(tmp_path, capsys):
    call_command("train", tmp_path / "whole.npy", "--games=500")
    halted = Trainer(seed=1)
    halted.play_round(500)
    halted.save(tmp_path / "resumed.npy.checkpoint")
    call_command("train", tmp_path / "resumed.npy", "--games=500")
    assert "after 250 games\n500 of 500 games" in capsys.readouterr().out
    whole, resumed = np.load(tmp_path / "whole.npy"), np.load(tmp_path / "resumed.npy")
    assert np.array_equal(whole, resumed)
    assert not np.array_equal(whole, halted.weights.astype(np.float16))


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="not a checkpoint"):
        call_command("train", tmp_path / "out.npy", f"--checkpoint={tmp_path / 'notes'}")
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize("layer", ["first", "second", "second_bias", "value"])
def test_gradients_match_finite_differences(layer):
    t = Trainer(seed=2)
    self_play(t.net, t.minds, t.stack, t.samples, 1, 0.1, np.array([1]))
    sample, mind = t.samples[5], t.minds[0]
    sample.target[0] = 1
    add_gradients(t.net, t.slopes, mind, t.samples, np.array([5]))
    weights, slopes = t.net[layer].reshape(-1), t.slopes[layer].reshape(-1)
    steepest = np.abs(slopes).argmax()

    def loss_after(step):
        weights[steepest] += step
        forget(mind)
        mind.planes[:] = sample.planes
        return np.log1p(np.exp(-evaluate(t.net, mind)))

    measured = (loss_after(1e-3) - loss_after(-2e-3)) / 2e-3
    assert measured == pytest.approx(slopes[steepest], rel=0.02)
