import json
import subprocess

from hypothesis import given
from hypothesis import strategies as st

from bhaj.site import node
from bhaj.site.runtime import deferred, files, wasm

value_types = st.sampled_from(b"\x7f\x7e\x7d\x7c")
signatures = st.builds(
    wasm.Signature,
    st.lists(value_types, max_size=140).map(bytes),
    st.lists(value_types, max_size=1).map(bytes),
)


def library_of(functions):
    """A module that passes on what it imports."""
    types = [b"\x60" + wasm.sized(s.parameters) + wasm.sized(s.results) for s in functions.values()]
    links = [wasm.sized(name) + b"\0" + wasm.unsigned(i) for i, name in enumerate(functions)]
    imports = [wasm.sized(b"env") + link for link in links]
    parts = {wasm.TYPE: types, wasm.IMPORT: imports, wasm.FUNCTION: [], wasm.EXPORT: links}
    return wasm.HEADER + b"".join(wasm.section(k, wasm.vector(v)) for k, v in parts.items())


@given(st.dictionaries(st.from_regex(rb"\A[a-z]{1,150}_\Z"), signatures))
def test_a_stand_in_has_the_librarys_functions(functions):
    assert wasm.exported_functions(library_of(functions)) == functions
    assert wasm.exported_functions(deferred.stand_in(library_of(functions), "/x.so")) == functions


@given(st.integers(0, 2**32))
def test_numbers_are_read_as_written(number):
    assert wasm.Reader(wasm.unsigned(number)).unsigned() == number
    assert wasm.Reader(wasm.signed(number)).unsigned() == number
    assert wasm.signed(number)[-1] < 0x40  # or it would be negative


def test_node_finds_the_same_functions_in_openblas_and_its_stand_in():
    script = """const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
        console.log(JSON.stringify(WebAssembly.Module.exports(module)))"""

    def functions(name):
        path = files.third_party()[f"{files.SITE}scipy.libs/{name}"].stored
        exports = json.loads(subprocess.check_output([node.executable(), "-e", script, path]))
        return {export["name"] for export in exports if export["kind"] == "function"}

    real, stand_in = functions("libopenblas.real.so"), functions("libopenblas.so")
    assert {"dgemm_", "zdotc_"} <= stand_in <= real
    assert all(name.startswith(("__wasm_", "__main_")) for name in real - stand_in)
