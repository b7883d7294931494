from dataclasses import replace

import numpy as np

from bhaj.checks import finding

SATURATES = {"en": "The slope vanishes", "bn": "ঢাল মিলিয়ে যাচ্ছে"}
SATURATES_WHY = {
    "en": "Its slope for a large z is small, and ten layers multiply ten such slopes. ReLU and its"
    " relatives keep a slope near 1 there. Below is the slope.",
    "bn": "z বড় হলে এর ঢাল খুব ছোট, আর দশটি layer-এ এমন দশটি ঢাল গুণ হয়। ReLU আর তার জাতের function-গুলোর"
    " ঢাল সেখানে ১-এর কাছে থাকে। নিচে ঢালটি দেখুন।",
}
STEEP = {"en": "The slope explodes", "bn": "ঢাল বড্ড বেশি"}
STEEP_WHY = {
    "en": "Ten such slopes multiply to a huge number. ReLU's is 1. Below is the slope.",
    "bn": "এমন দশটি ঢালের গুণফল হয় বিশাল। ReLU-র ঢাল ১। নিচে ঢালটি দেখুন।",
}
EACH = {"en": "It must return a value for each z", "bn": "প্রতিটি z-এর জন্য একটি মান চাই"}
EACH_WHY = {
    "en": "Is `return` missing, or is `np.max` there for `np.maximum`?",
    "bn": "`return` বাদ পড়েছে কি? নাকি `np.maximum`-এর জায়গায় `np.max` লিখেছেন?",
}
LINEAR = {"en": "It does not bend", "bn": "এতে কোনো বাঁক নেই"}
LINEAR_WHY = {
    "en": "With a straight line as the activation, all ten layers collapse into one.",
    "bn": "activation সরলরেখা হলে দশটি layer মিলে একটিই layer হয়ে যায়।",
}
SCALE = {"en": "The weights have the wrong spread", "bn": "weight-গুলোর বিস্তার ঠিক নেই"}
SCALE_WHY = {
    "en": "The signal grows or fades with every layer, unless the weights lie around 0 with a"
    " standard deviation of √(2/n_in), as in He initialisation. Below is the standard deviation.",
    "bn": "He initialisation-এ weight-গুলোর গড় শূন্য, আর standard deviation √(2/n_in)। তা না হলে প্রতিটি"
    " layer-এ মানগুলো ফুলে ওঠে, নয়তো মিলিয়ে যায়। নিচে standard deviation দেখুন।",
}
OFF_CENTRE = {"en": "The weights do not lie around 0", "bn": "weight-গুলোর গড় শূন্য নয়"}
OFF_CENTRE_WHY = {
    "en": "Weights of one sign add up layer after layer. Below is their mean.",
    "bn": "একই চিহ্নের weight-এর প্রভাব layer-এর পর layer জমতে থাকে। নিচে এদের গড় দেখুন।",
}
SHAPE = {"en": "The weights have the wrong shape", "bn": "weight-এর shape ভুল"}
SHAPE_WHY = {"en": "W must be (n_in, n_out).", "bn": "W-এর shape হবে (n_in, n_out)।"}


def check_activation(f):
    values = f(np.array([[-3.0, 0, 3, 4, 6]]))
    if np.size(values) != 5:
        yield finding("not-each", EACH, EACH_WHY, section="mlp/#relu")
        return
    at_minus_3, at_0, at_3, at_4, at_6 = np.ravel(values).astype(float)
    slope = (at_6 - at_4) / 2
    example = {"inputs": {"z": 5}, "expected": 1, "actual": round(slope, 4)}
    if not slope > 0.5:
        yield finding("saturates", SATURATES, SATURATES_WHY, section="mlp/#relu", **example)
    elif slope > 1.5:
        yield finding("explodes", STEEP, STEEP_WHY, section="mlp/#relu", **example)
    elif abs(at_minus_3 + at_3 - 2 * at_0) < 1e-6:
        yield finding("linear", LINEAR, LINEAR_WHY, section="mlp/#sigmoid-tanh")


def check_weights(init_weights):
    # With n_in and n_out far apart, a spread that follows the wrong one stands out.
    for n_in, n_out in ((16, 256), (256, 16)):
        W = np.asarray(init_weights(n_in, n_out, np.random.default_rng(0)))
        he = np.sqrt(2 / n_in)
        if W.shape != (n_in, n_out):
            fault = "weight-shape", SHAPE, SHAPE_WHY, (n_in, n_out), W.shape
        elif not 0.85 < W.std() / he < 1.15:
            fault = "weight-spread", SCALE, SCALE_WHY, round(he, 3), round(W.std(), 3)
        elif abs(W.mean()) > 0.1 * he:
            fault = "weight-mean", OFF_CENTRE, OFF_CENTRE_WHY, 0, round(W.mean(), 3)
        else:
            continue
        code, title, why, expected, actual = fault
        example = {"inputs": {"n_in": n_in, "n_out": n_out}, "expected": expected, "actual": actual}
        yield finding(code, title, why, section="mlp/#forward-pass", **example)
        return


def grade(work):
    findings = {
        "activation": check_activation(work.function("activation")),
        "init_weights": check_weights(work.function("init_weights")),
        "softmax": work.check("softmax", "softmax"),
        "loss": work.check("cross_entropy", "loss"),
    }
    # A loss that calls softmax inherits its mistakes, and the reader need hear each only once.
    told = set()
    for name, of_function in findings.items():
        for found in of_function:
            if found.code not in told:
                told.add(found.code)
                yield replace(found, title=f"{name}: {found.title}")
