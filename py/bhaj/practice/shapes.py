"""Problems whose answer is a shape. All sizes differ, so that each slip has its own answer."""

from random import Random

from bhaj.practice.problem import Problem

SIZES = (3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 50, 64, 100, 128, 256)


def shape_problem(rng: Random) -> Problem:
    B, d, h, k = rng.sample(SIZES, 4)
    of_one_layer = [variant(B, d, h) for variant in (one_layer, weights, bias, torch_weights)]
    return rng.choice([*of_one_layer, two_layers(B, d, h, k), row_maximum(B, k)])


def one_layer(B: int, d: int, h: int) -> Problem:
    return Problem(
        ask="shape_of_h",
        givens=f"X: {B, d}\nW: {d, h}\nb: {(h,)}\nH = relu(X @ W + b)",
        answer=(B, h),
        slips={
            "transposed": (h, B),
            "kept_inner": (B, d),
            "weight_shape": (d, h),
            "lost_batch": (h,),
        },
        working=f"{B, d} @ {d, h} → {B, h}",
    )


def two_layers(B: int, d: int, h: int, k: int) -> Problem:
    return Problem(
        ask="shape_of_z",
        givens=f"X:  {B, d}\nW1: {d, h}\nW2: {h, k}\nZ = relu(X @ W1) @ W2",
        answer=(B, k),
        slips={
            "transposed": (k, B),
            "stopped_early": (B, h),
            "kept_inner": (B, d),
            "weight_shape": (h, k),
            "lost_batch": (k,),
        },
        working=f"{B, d} @ {d, h} → {B, h}\n{B, h} @ {h, k} → {B, k}",
    )


def weights(B: int, d: int, h: int) -> Problem:
    return Problem(
        ask="shape_of_w",
        givens=f"X: {B, d}\nZ: {B, h}\nZ = X @ W + b",
        answer=(d, h),
        slips={"transposed_weights": (h, d), "batch_in_weights": (B, h)},
        working=f"{B, d} @ {d, h} → {B, h}\nW: {d, h}",
    )


def bias(B: int, d: int, h: int) -> Problem:
    return Problem(
        ask="shape_of_b",
        givens=f"X: {B, d}\nW: {d, h}\nZ = X @ W + b",
        answer=(h,),
        slips={
            "bias_for_rows": (B,),
            "bias_for_inputs": (d,),
            "batch_in_weights": (B, h),
            "bias_as_row": (1, h),
            "bias_as_column": (h, 1),
        },
        working=f"{B, d} @ {d, h} → {B, h}\n{B, h} + {(h,)} → {B, h}\nb: {(h,)}",
    )


def torch_weights(B: int, d: int, h: int) -> Problem:
    return Problem(
        ask="shape_in_torch",
        givens=f"X: {B, d}\nlayer = nn.Linear({d}, {h})\nZ = layer(X)",
        answer=(h, d),
        slips={"torch_convention": (d, h), "batch_in_weights": (B, h)},
        working=f"Z = X @ W.T + b\nW.T: {d, h}\nW:   {h, d}",
    )


def row_maximum(B: int, k: int) -> Problem:
    return Problem(
        ask="shape_of_m",
        givens=f"Z: {B, k}\nm = Z.max(axis=1,\n          keepdims=True)",
        answer=(B, 1),
        slips={"dropped_axis": (B,), "wrong_axis": (1, k), "not_reduced": (B, k)},
        working=f"axis=1: {k} → 1\n{B, k} → {B, 1}",
    )
