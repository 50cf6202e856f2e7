"""Builds one Haar level of the wavelet network as a Brian2 standalone program.

Usage: network.py DIRECTORY SIDE TICKS SEED

DIRECTORY holds image.f64, the grey levels row by row. The program is built and run once in DIRECTORY/project.
Its spike counts go to DIRECTORY/counts.i32: the receptors', then those of L, E+, E-, A, H+, H-, V+, V-, D+ and D-.
The wiring is written from the equations, and shares nothing with the Go model.
"""

import sys
from pathlib import Path

import brian2 as b2
import numpy as np

directory = Path(sys.argv[1])
side, ticks, seed = map(int, sys.argv[2:5])

b2.set_device("cpp_standalone", build_on_run=False)
b2.prefs.core.default_float_dtype = np.float32
# Without -fsingle-precision-constant, the generated literals would turn the float32 arithmetic into float64.
FLAGS = "-w -O3 -ffast-math -march=native -fsingle-precision-constant -std=c++11"
b2.prefs.codegen.cpp.extra_compile_args_gcc = FLAGS.split()
b2.prefs.codegen.cpp.extra_link_args = ["-ffast-math"]  # flushes denormals, which silent synapses decay into
b2.prefs.devices.cpp_standalone.extra_make_args_unix = ["-j2"]

DT, REST, THETA, E_EX, E_IH, TAU_M, TAU_S = 0.5, -60.0, 0.5, 0.0, -80.0, 100.0, 2.0
BASE, GAIN = 0.05, 0.002  # spikes per ms
LO, HI = (0.5, 0.5), (-1.0, 1.0)
b2.defaultclock.dt = DT * b2.ms
middle, leak, kept = REST + THETA / 2, DT / TAU_M, np.exp(-DT / TAU_S)


def group(size, first, step, variables):
    """Returns neurons that take the statements of step in each tick."""
    threshold = REST + THETA
    neurons = b2.NeuronGroup(
        size,
        "\n".join(["v : 1", "count : integer"] + [f"{name} : 1" for name in variables]),
        threshold=f"v >= {threshold}",
        reset=f"v = clip(v - {THETA}, -1e9, {threshold})\ncount += 1",
    )
    neurons.run_regularly(step, when="groups")
    z = (np.arange(first, first + size, dtype=np.uint64) + seed * 0x9E3779B9).astype(np.uint32)
    z = (z ^ z >> 16) * np.uint32(0x85EBCA6B)
    z = (z ^ z >> 13) * np.uint32(0xC2B2AE35)
    neurons.v = REST + THETA * ((z ^ z >> 16) >> 8) / 2**24
    return neurons


pixels = side * side
rows, half = side * (side + 1), (side + 1) // 2
receptors = group(
    pixels, 0, f"v += ({leak * middle + DT * THETA * BASE} - {leak}*v) + J\nJ = J*{kept} + drive", ["J", "drive"]
)
receptors.drive = np.fromfile(directory / "image.f64") * GAIN * THETA * DT * (1 - kept)
others = group(
    3 * rows + 7 * half * half,
    pixels,
    f"v += ({leak * middle} - {leak}*v) + ge*({E_EX} - v) + gi*({E_IH} - v)\nge *= {kept}\ngi *= {kept}",
    ["ge", "gi"],
)

links = {}  # (senders' group, tap) -> pairs of senders and receivers


def link(senders, tap, pre, post):
    links.setdefault((senders, tap), []).append((pre.ravel(), post.ravel()))


y, x = np.mgrid[:side, : side + 1]
for array, (taps, sign) in enumerate([(LO, 1), (HI, 1), (HI, -1)]):
    for j, tap in enumerate(taps):
        link(receptors, sign * tap, y * side + np.clip(x - j, 0, side - 1), array * rows + y * (side + 1) + x)

FROM_L, FROM_E = [(0, 1)], [(1, 1), (2, -1)]
y, x = np.mgrid[:half, :half]
bands = [(FROM_L, LO, 1)] + [(f, t, s) for f, t in [(FROM_L, HI), (FROM_E, LO), (FROM_E, HI)] for s in (1, -1)]
for array, (sources, taps, sign) in enumerate(bands):
    for j, tap in enumerate(taps):
        for source, source_sign in sources:
            pre = source * rows + np.clip(2 * y + 1 - j, 0, side - 1) * (side + 1) + 2 * x + 1
            link(others, sign * source_sign * tap, pre, 3 * rows + (array * half + y) * half + x)

network = b2.Network(receptors, others)
for (senders, tap), pairs in links.items():
    target, reversal = ("ge", E_EX) if tap > 0 else ("gi", E_IH)
    synapses = b2.Synapses(senders, others, on_pre=f"{target}_post += {tap * THETA * (1 - kept) / (reversal - middle)}")
    pre, post = map(np.concatenate, zip(*pairs))
    order = np.argsort(pre, kind="stable")
    synapses.connect(i=pre[order], j=post[order])
    network.add(synapses)

network.run(ticks * DT * b2.ms)
b2.device.build(directory=str(directory / "project"), with_output=False)
np.concatenate([receptors.count[:], others.count[:]]).astype("<i4").tofile(directory / "counts.i32")
