import contextlib
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, ndtr

from bhaj import ACTIVATIONS, MLP, InputError, activation
from bhaj.export import numpy_script, torch_script
from bhaj.features import FEATURES
from bhaj.losses import predict
from bhaj.model import Model, Scaling

POINTS = np.random.default_rng(0).normal(0, 2, (20, 2))
SCALING = Scaling((5.0, -1e-3, 40.0), (2.5, 0.7, 8.0))


def model_with(name, outputs=3, classes=("a", "খ", 'it\'s """\n#')):
    # Square layers, in which a missing transpose would raise no error.
    net = MLP.random([7, 7, 7, outputs], 1, [name, "relu"], bias_scale=0.5)
    return Model(net, tuple(FEATURES), SCALING, classes)


def run(script):
    namespace = {"__name__": "__main__"}
    exec(script, namespace)
    return SimpleNamespace(**namespace)


class Tensor(np.ndarray):
    def copy_(self, other):
        assert other.shape == self.shape
        self[...] = other

    def to(self, dtype):
        return self.astype(dtype)


class Linear:
    """As PyTorch documents it: the weight is (out, in), and y = x @ weight.T + bias."""

    def __init__(self, n_in, n_out):
        self.weight = np.full((n_out, n_in), np.nan).view(Tensor)
        self.bias = np.full(n_out, np.nan).view(Tensor)

    def __call__(self, x):
        return x @ self.weight.T + self.bias


class Sequential(list):
    def __call__(self, x):
        for module in self:
            x = getattr(module, "forward", module)(x)
        return x


@pytest.fixture
def stand_in_torch(monkeypatch):
    nn = SimpleNamespace(
        Module=object,
        Linear=Linear,
        Sequential=lambda *modules: Sequential(modules),
        Sigmoid=lambda: expit,
        Tanh=lambda: np.tanh,
        ReLU=lambda: lambda z: z.clip(0),
        LeakyReLU=lambda slope: lambda z: np.maximum(z, slope * z),
        GELU=lambda approximate="": (
            ACTIVATIONS["gelu_tanh"] if approximate else lambda z: z * ndtr(z)
        ),
        SiLU=lambda: lambda z: z * expit(z),
        Identity=lambda: lambda z: z,
    )
    functions = {"tensor": np.array, "sin": np.sin, "column_stack": np.column_stack}
    torch = SimpleNamespace(nn=nn, no_grad=contextlib.nullcontext, **functions)
    monkeypatch.setitem(sys.modules, "torch", torch)


@pytest.mark.parametrize("write", [numpy_script, torch_script])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_a_script_gives_the_same_logits(write, name, stand_in_torch):
    model = model_with(name)
    assert "import bhaj" not in write(model)
    script = run(write(model))
    np.testing.assert_allclose(script.logits(POINTS), model.logits(POINTS), atol=1e-11)
    assert script.predict(POINTS) == [model.classes[i] for i in predict(model.logits(POINTS))]


def test_a_script_predicts_from_one_logit_and_in_the_units_of_the_data():
    two, values = model_with("tanh", 1, ("no", "yes")), model_with("tanh", 1, ())
    z = two.logits(POINTS)[:, 0]
    assert run(numpy_script(two)).predict(POINTS) == np.where(z > 0, "yes", "no").tolist()
    np.testing.assert_allclose(run(numpy_script(values)).predict(POINTS), 8 * z + 40)


def test_weights_come_back_from_json_exactly():
    model = model_with(activation("leaky_relu", 0.3))
    back = Model.from_json("\ufeff" + model.to_json())
    assert np.array_equal(back.logits(POINTS), model.logits(POINTS))
    assert (back.classes, back.scaling) == (model.classes, model.scaling)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("{", "model.not_json"),
        ("[" * 100_000, "model.not_weights"),
        (" " * 5_000_001, "model.too_large"),
        ('{"weights": [[[1], [NaN]]]}', "model.not_finite"),
        ('{"weights": [[[1]]]}', "model.features"),
        ('{"weights": [[[1], [1]]], "classes": ["a", "b", "c"]}', "model.field"),
        ('{"weights": [[[1], [1]]], "version": 2}', "model.version"),
        ('{"weights": [[[1], [1]]], "scale": [0, 1, 1]}', "model.field"),
        ('{"weights": [[[1], [1]], [[1], [1]]]}', "network.chain"),
    ],
    ids=lambda value: value[:30],
)
def test_a_damaged_file_is_refused_with_its_cause(text, key):
    with pytest.raises(InputError) as caught:
        Model.from_json(text)
    assert caught.value.key == key


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)
SOUND = json.loads(Model(MLP.random([2, 2, 1])).to_json())


@given(st.sampled_from(list(SOUND)), JSON)
def test_any_value_in_a_file_is_either_usable_or_refused(name, value):
    with contextlib.suppress(InputError), np.errstate(all="ignore"):
        assert len(Model.from_json(json.dumps(SOUND | {name: value})).logits(POINTS)) == 20
