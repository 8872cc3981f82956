"""The rule that cuts the wasm, on a small program. tests/browser/test_cut_runtime.py runs the real cut."""

import json
import shutil

import pytest

from tools.paths import PYODIDE
from tools.runtime.node import CUT
from tools.steps import BuildError, run

# The table's places are 1 to 4, and the library is functions 3 to 6, whose data is at 2000.
PROGRAM = """(module
  (memory 1) (table 5 funcref) (type $answer (func (result i32)))
  (elem (i32.const 1) $own $merged $needs_data $unheld)
  (data (i32.const 1000) "\\07") (data (i32.const 2000) "\\09") (data (i32.const 3000) "\\02\\00\\00\\00\\03")
  (func $call (export "call") (param i32) (result i32) (call_indirect (type $answer) (local.get 0)))
  (func $own (result i32) (i32.add (i32.load (i32.const %d)) (call $called)))
  (func $spare (export "spare") (result i32) (call $needs_data))
  (func $called (result i32) (i32.const 10))
  (func $merged (result i32) (i32.const 20))
  (func $needs_data (result i32) (i32.load (i32.const 2000)))
  (func $unheld (result i32) (i32.const 40)))"""
CUT_AND_CALL = """
import binaryen from "binaryen";
const [folder, text, given] = process.argv.slice(1);
const { readProgram } = await import(`${folder}/program.mjs`);
const { cut } = await import(`${folder}/rule.mjs`);
try {
  const program = readProgram(binaryen.parseText(text));
  program.memory = Buffer.concat([program.memory, Buffer.alloc(3)]);
  const dropped = { code: [[3, 7]], data: [[2000, 2004]], pointersFrom: 3000, harmless: [] };
  cut(program, { ...dropped, ...JSON.parse(given) }, (name) => name === "call");
  const { exports } = (await WebAssembly.instantiate(program.wasm.emitBinary())).instance;
  const answer = (place) => { try { return exports.call(place); } catch { return "trap"; } };
  console.log(JSON.stringify([Object.keys(exports), [1, 2, 3, 4].map(answer)]));
} catch (error) {
  console.log(JSON.stringify(error.message));
}"""


def cut(own_address=1000, **dropped):
    arguments = (CUT.as_uri(), PROGRAM % own_address, json.dumps(dropped))
    return json.loads(run("node", "--input-type=module", "--eval", CUT_AND_CALL, *arguments))


def test_what_is_called_or_pointed_at_stays_unless_it_needs_dropped_data():
    assert cut() == [["call"], [17, 20, "trap", "trap"]]


def test_nothing_is_cut_if_what_stays_uses_dropped_data():
    assert cut(own_address=2000) == "what stays may use dropped data, at 2000"


def test_a_number_can_be_declared_to_be_no_address():
    assert cut(own_address=2001, harmless=[2001])[1] == [10, 20, "trap", "trap"]


def test_another_link_order_is_refused():
    assert "linked in another order" in cut(code=[[7, 3]])


def test_a_pyodide_that_does_not_fit_stops_the_build_with_the_cause(tmp_path):
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        shutil.copy(PYODIDE / name, tmp_path)
    memory_and_data = b"\5\3\1\0\1" + b"\x0b\7\1\0\x41\0\x0b\1a"
    (tmp_path / "pyodide.asm.wasm").write_bytes(b"\0asm\1\0\0\0" + memory_and_data)
    with pytest.raises(BuildError, match=r"no longer fits tools/runtime/cut_pyodide/: it has no export _Py"):
        run("node", CUT / "main.mjs", tmp_path, tmp_path)
