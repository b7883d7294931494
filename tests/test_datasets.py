import numpy as np
import pytest

from bhaj import separate
from bhaj.datasets import DATASETS, make_dataset, split_rows


@pytest.mark.parametrize("classes", [2, 3, 4, 5])
@pytest.mark.parametrize("name", [name for name in DATASETS if name != "surface"])
def test_classes_are_balanced_and_do_not_overlap(name, classes):
    X, y = make_dataset(name, 600, classes)
    assert np.abs(X).max() < 3
    assert np.bincount(y).tolist() == [600 // classes] * classes
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    assert distances[y[:, None] != y].min() > 0.08


@pytest.mark.parametrize("name", ["blobs", "ring", "xor", "moons", "spirals"])
def test_only_the_blobs_are_separable(name):
    assert separate(*make_dataset(name)).separable == (name == "blobs")


def test_a_spiral_makes_one_and_three_quarter_turns():
    X, y = make_dataset("spirals", 2000)
    angles = np.unwrap(np.arctan2(*X[y == 0].T[::-1]))
    assert np.ptp(angles) / (2 * np.pi) == pytest.approx(1.75, abs=0.01)


def test_noise_moves_the_points_and_keeps_their_targets():
    (X, y), (noisy, same) = (make_dataset("surface", 2000, noise=noise) for noise in (0, 0.1))
    assert np.array_equal(y, same)
    assert (noisy - X).std() == pytest.approx(0.1, rel=0.05)


@pytest.mark.parametrize(("count", "share", "tested"), [(500, 0.5, 250), (1, 0.9, 0), (0, 0.5, 0)])
def test_a_split_uses_each_row_once(count, share, tested):
    train, test = split_rows(count, share)
    assert len(test) == tested
    assert sorted([*train, *test]) == list(range(count))
