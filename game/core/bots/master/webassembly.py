"""Compiles the kernel to WebAssembly: `python -m game.core.bots.master.webassembly FOLDER`.

Numba gives LLVM's code for each entry, and llvmlite retargets it. There is no linker, because one
object file with no outside data is already a module. It must run in a process of its own, since
Numba reads its settings once.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np

ENTRIES = ("rate_moves", "rate_position", "complete_lead")
_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as cache:  # what Numba loads from a cache has no LLVM code
        os.environ.update(
            NUMBA_CACHE_DIR=cache, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_OPT="0"
        )
        from . import judge
        from .kernel import search

        judge.exercise()
        entries = {name: getattr(search, name) for name in ENTRIES}
        (folder / "kernel.wasm").write_bytes(_module(entries))
        (folder / "kernel.json").write_text(json.dumps(_description()), "utf-8")


def _module(entries: dict[str, Any]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="static", codemodel="default"
    )
    whole, *others = (llvm.parse_assembly(_exported(*entry)) for entry in entries.items())
    for module in (whole, *others):
        module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for module in others:
        whole.link_in(module)
    kept = set(map(_symbol, entries.values()))
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in kept:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(whole, passes)
    text = re.sub(r"(%[\w.]+) = bitcast <64 x i1> (%[\w.]+) to i64", _in_quarters, str(whole))
    return bytes(machine.emit_object(llvm.parse_assembly(text)))


def _symbol(entry: Any) -> str:
    [compiled] = entry.overloads.values()
    return str(compiled.fndesc.llvm_func_name)


def _exported(name: str, entry: Any) -> str:
    text = re.sub(r'"target-(cpu|features)"="[^"]*"', "", entry.inspect_llvm(entry.signatures[0]))
    head = rf"^(define .*@{re.escape(_symbol(entry))}\(.*?)((?: personality .*)? \{{)$"
    return re.sub(head, rf'\1 "wasm-export-name"="{name}"\2', text, flags=re.MULTILINE)


def _in_quarters(match: re.Match[str]) -> str:
    """LLVM 22 aborts on 64 booleans as one number, which `lanes.positive` makes."""
    result, bits = match.groups()
    lines, total = [], "0"
    for start in range(0, 64, 16):
        part = f"%quarter.{result[1:]}.{start}"
        picks = ", ".join(f"i32 {start + lane}" for lane in range(16))
        lines += [
            f"{part}.a = shufflevector <64 x i1> {bits}, <64 x i1> poison, <16 x i32> <{picks}>",
            f"{part}.b = bitcast <16 x i1> {part}.a to i16",
            f"{part}.c = zext i16 {part}.b to i64",
            f"{part}.d = shl i64 {part}.c, {start}",
            f"{part} = or i64 {total}, {part}.d",
        ]
        total = part
    return "\n".join([*lines, f"{result} = or i64 {total}, 0"])


def _description() -> dict[str, Any]:
    """What `wasm_backend.py` would otherwise need Numba for: records' layouts, and constants."""
    from .kernel import experience, jit, job, net, rules, solver

    def layout(record: type) -> dict[str, Any]:
        dtype = np.asarray(jit.records(record, 1)).dtype
        fields = {
            name: (kind.base.kind + str(kind.base.itemsize), start, kind.itemsize, bool(kind.shape))
            for name, (kind, start, *_) in (dtype.fields or {}).items()
        }
        return {"size": dtype.itemsize, "fields": fields}

    records = (experience.Experience, job.Job, net.Mind, net.Net, rules.Position, solver.Solver)
    return {
        "records": {record.__name__: layout(record) for record in records},
        "rules": {name: value for name, value in vars(rules).items() if name.isupper()},
        "STACK_DEPTH": job.STACK_DEPTH,
        "UNSOLVED": solver.UNSOLVED,
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
