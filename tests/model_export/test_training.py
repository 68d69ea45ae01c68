import numpy as np
import pytest
import torch

from companion_server.core.geometry import Box
from companion_server.core.runtime import open_model
from companion_server.detection.tree_map import corner_cells
from companion_server.vision.set_names import concept_of
from model_export import training
from model_export.detector.export import Decoded, export
from model_export.detector.network import TreeMap
from model_export.detector.train import new_network
from model_export.icons import iconify


class PowerCutError(Exception):
    pass


def trained(checkpoint, *, stop_after=None):
    torch.manual_seed(0)
    network, steps = torch.nn.Sequential(training.conv(16, 16), torch.nn.Conv2d(16, 1, 1)), []

    def losses(batch):
        if len(steps) == stop_after:
            raise PowerCutError
        steps.append(1)
        return {"error": (network(batch["x"]).float() - 1).square().mean()}

    training.train(
        network, lambda rng: {"x": rng.random((2, 16, 4, 4), np.float32)}, losses, training.Run(checkpoint, 6)
    )
    return torch.cat([weight.flatten() for weight in network.parameters()]), len(steps)


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_EVERY", 2)
    unbroken, _ = trained(tmp_path / "unbroken.pt")
    with pytest.raises(PowerCutError):
        trained(tmp_path / "broken.pt", stop_after=5)
    resumed, steps = trained(tmp_path / "broken.pt")
    assert steps == 2
    assert torch.equal(resumed, unbroken)


def test_the_tree_map_averages_names_over_their_boxes():
    tree = TreeMap(words=4, channels=8)
    tree.mix = torch.nn.Identity()
    corners = torch.from_numpy(corner_cells([Box(0, 0, 8, 8), Box(4, 4, 8, 8)], 16, 16))
    painted = tree(torch.tensor([[2], [3]]), corners, torch.zeros(1, 1, 4, 4))[0, :-1]
    first, second = tree.words.weight[2:]
    for cell, expected in enumerate((first, (first + second) / 2, second, 0 * first)):
        assert torch.allclose(painted[:, cell, cell], expected, atol=1e-6)


@pytest.mark.filterwarnings("ignore")
def test_the_exported_detector_agrees_with_torch_at_another_size(tmp_path):
    torch.manual_seed(0)
    network = new_network().eval()
    network.centres.bias.data[0] = 0
    torch.save({"network": network.state_dict()}, tmp_path / "detector.pt")
    export(tmp_path, tmp_path / "detector.pt", tmp_path)
    feed = {
        "pixels": np.random.default_rng(0).integers(0, 256, (48, 160, 3), np.uint8),
        "words": np.full((2, 5), 9),
        "corners": corner_cells([Box(8, 8, 40, 20)] * 2, 160, 48),
    }
    _, heat, _ = open_model(tmp_path / "detector.onnx").run(None, feed)
    _, expected, _ = Decoded(network)(*map(torch.from_numpy, feed.values()))
    assert heat.max() == pytest.approx(expected.max().item(), abs=1e-4)


@pytest.mark.parametrize(
    ("icon_name", "concept"),
    [
        ("trash-2-fill", "delete"),
        ("circle-plus", "add"),
        ("chart-line", "line chart"),
        ("snail-bold", "snail"),
        ("send-rtl", None),
    ],
)
def test_icon_names_become_concepts(icon_name, concept):
    assert concept_of(icon_name) == concept


def test_no_set_is_in_two_splits():
    sets = [name for families in iconify.families().values() for family in families.values() for name in family]
    assert len(sets) == len(set(sets))
