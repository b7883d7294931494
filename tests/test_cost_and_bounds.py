from itertools import product
from math import comb, prod

from hypothesis import given
from hypothesis import strategies as st

import bhaj

sizes = st.lists(st.integers(1, 6), min_size=2, max_size=4)


@given(sizes, st.integers(1, 5))
def test_counts_match_the_arrays_of_a_real_network(sizes, batch):
    net = bhaj.MLP.random(sizes)
    weights, biases = sum(W.size for W in net.weights), sum(b.size for b in net.biases)
    assert bhaj.count_parameters(sizes) == weights + biases
    assert bhaj.count_parameters(sizes, bias=False) == weights
    assert bhaj.count_flops(sizes, batch) == 2 * batch * weights
    passed = net.forward([[1] * sizes[0]] * batch)
    assert bhaj.activation_memory(sizes, batch, "float64") == sum(Z.nbytes for Z in passed.Z)


def test_bias_layer_by_layer():
    assert bhaj.layer_parameters([4, 16, 8, 3], bias=[False, False, True]) == [64, 128, 27]


@given(sizes, st.integers(1, 4))
def test_serra_bound_is_the_sum_in_the_paper(widths, inputs):
    """Σ Π C(nₗ, jₗ) over all j with jₗ ≤ min(n₀, n₁ − j₁, ..., nₗ₋₁ − jₗ₋₁, nₗ)."""
    total = 0
    for js in product(*(range(n + 1) for n in widths)):
        left = [inputs, *(n - j for n, j in zip(widths, js, strict=True))]
        if all(j <= min(left[: i + 1]) for i, j in enumerate(js)):
            total += prod(map(comb, widths, js))
    assert bhaj.serra_bound(widths, inputs) == total


@given(sizes)
def test_the_bounds_agree_where_they_overlap(widths):
    if min(widths) > 1:  # A lone unit that is off leaves nothing to cut, which only Serra counts.
        assert bhaj.serra_bound(widths, 1) == bhaj.product_bound(widths)
    assert bhaj.serra_bound(widths[:1], 3) == bhaj.zaslavsky_bound(widths[0], 3)
    assert bhaj.serra_bound(widths, 2) <= prod(bhaj.zaslavsky_bound(n, 2) for n in widths)


def test_zaslavsky_gives_the_lazy_caterer_and_cake_numbers():
    assert [bhaj.zaslavsky_bound(n, 2) for n in range(7)] == [1, 2, 4, 7, 11, 16, 22]
    assert [bhaj.zaslavsky_bound(n, 3) for n in range(7)] == [1, 2, 4, 8, 15, 26, 42]


def test_no_hidden_layer_is_one_region():
    assert bhaj.product_bound([]) == bhaj.serra_bound([], 2) == bhaj.expected_regions([], 2) == 1


def test_expected_regions_depend_only_on_the_total_of_units():
    assert bhaj.expected_regions([24] * 4, 1) == bhaj.expected_regions([96], 1) == 97
    assert bhaj.expected_regions([8] * 3, 2) == 301
