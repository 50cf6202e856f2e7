"""Runs samact_core beside the model, a step at a time, and compares its registers and its output after each step.

    $ python test_lockstep.py

It needs cocotb 2 and Icarus Verilog, or the simulator that SIM names. The stimulus is random: the model follows
whatever it is fed. For your own core, change step(), and the names in REGISTERS.
"""

import os
import random
import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, RisingEdge, with_timeout

from synaptick import Synaptick

HERE = Path(__file__).resolve().parent
STEPS = int(os.environ.get("STEPS", 256))
# The model's name for each of a layer's arrays, in the order in which a step writes them.
REGISTERS = {"H": "history", "U": "potential", "V": "residue", "W": "weight", "theta": "threshold"}


async def step(dut, first, spikes, teacher):
    """Runs one step of the core. Without a teacher it does not learn."""
    await FallingEdge(dut.clk)
    dut["in"].value = spikes
    dut.teacher.value = teacher or 0
    dut.learn.value = int(teacher is not None)
    dut.first.value = int(first)
    dut.start.value = 1
    await FallingEdge(dut.clk)
    dut.start.value = 0
    await with_timeout(RisingEdge(dut.done), 10, "us")
    await FallingEdge(dut.clk)


def check(model, name, words):
    """Fails at the first word that differs from the model's register, with the model's working."""
    rows = model.read(name, raw=True)
    if isinstance(rows[0], list):
        expected = [(f"{j},{i}", value) for j, row in enumerate(rows) for i, value in enumerate(row)]
    else:
        expected = list(enumerate(rows))
    for address, (index, value) in enumerate(expected):
        word = words[address].value
        found = word.to_signed() if word.is_resolvable else word
        if found != value:
            element = f"{name}[{index}]"
            raise AssertionError(f"step {model.tick - 1}: {element} is {found}, and should be {value}\n{model.why(element)}")


@cocotb.test()
async def core_follows_the_model(dut):
    layers = range(1, int(dut.LAYERS.value) + 1)
    with Synaptick(HERE / "lockstep.toml") as model:
        for n in layers:
            model.command(f'import weights "{HERE}/l{n}_w.hex"; import weights "{HERE}/l{n}_theta.hex"')
        ticks = model.read("ticks")

        cocotb.start_soon(Clock(dut.clk, 10, "ns").start())
        dut.eta.value = model.read("eta")
        dut.iota.value = model.read("iota")
        dut.start.value = 0
        dut.write.value = 0
        dut.rst_n.value = 0
        await FallingEdge(dut.clk)
        await FallingEdge(dut.clk)
        dut.rst_n.value = 1

        for n in range(STEPS):
            spikes = random.getrandbits(len(dut["in"]))
            teacher = random.getrandbits(len(dut.teacher)) if n // ticks % 4 < 3 else None
            await step(dut, n % ticks == 0, spikes, teacher)
            model.feed(spikes, teacher)
            for register, array in REGISTERS.items():
                for layer in layers:
                    check(model, f"l{layer}.{register}", dut[f"l{layer}"][array])
            fired = sum(spike << j for j, spike in enumerate(model.read(f"l{layers[-1]}.X")))
            assert int(dut.out.value) == fired, f"step {n}: out is {dut.out.value}, and should be {fired:b}"


if __name__ == "__main__":
    from cocotb_tools.runner import get_results, get_runner

    runner = get_runner(os.environ.get("SIM", "icarus"))
    build = HERE / "sim_build"
    sources = [HERE / "samact_core.v", HERE / "samact_layer.v"]
    runner.build(sources=sources, includes=[HERE], hdl_toplevel="samact_core", build_dir=build, always=True)
    results = runner.test(test_module=Path(__file__).stem, hdl_toplevel="samact_core", build_dir=build, test_dir=HERE)
    tests, failures = get_results(results)
    sys.exit(1 if failures or not tests else 0)
