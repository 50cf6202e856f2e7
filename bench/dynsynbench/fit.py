"""SciPy's side: lfilter for both recurrences, an analytic Jacobian, and the fewest evaluations that reach the goal."""
import sys
import time

import numpy as np
from scipy.optimize import least_squares
from scipy.signal import lfilter

samples, repeats, name = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
numbers = np.frombuffer(sys.stdin.buffer.read(8 * (5 + 2 * samples)), "<f8").copy()
(dt, goal), start, x, d = numbers[:2], numbers[2:5], numbers[5:5 + samples], numbers[5 + samples:]


def fit(method, evaluations):
    kept = {}

    def visit(p):
        """Filters once for each point, however often the residuals and the Jacobian are asked for there."""
        if kept.get("p") != p.tobytes():
            beta_dt = np.exp(p[1]) * dt
            rho = np.exp(-beta_dt)
            s = lfilter([dt], [1, -rho], x)
            kept.clear()
            kept.update(p=p.tobytes(), beta_dt=beta_dt, rho=rho, s=s)
        return kept

    def residuals(p):
        at = visit(p)
        if "e" not in at:
            e = p[0] * at["s"]
            e += p[2]
            e *= x
            e -= d
            at["e"] = e
        return at["e"]

    def jacobian(p):
        at = visit(p)
        if "j" not in at:
            j = np.empty((3, samples))
            np.multiply(at["s"], x, out=j[0])
            np.multiply(lfilter([0, -p[0] * at["rho"] * at["beta_dt"]], [1, -at["rho"]], at["s"]), x, out=j[1])
            j[2] = x
            at["j"] = j.T
        return at["j"]

    return least_squares(residuals, start, jacobian, method=method, max_nfev=evaluations, ftol=1e-15, xtol=1e-15, gtol=1e-15)


def trial(method, evaluations):
    began = time.perf_counter()
    for _ in range(repeats):
        fit(method, evaluations)
    return (time.perf_counter() - began) / repeats


entries = []
for method in ("lm", "trf", "dogbox"):
    evaluations = next(n for n in range(2, 100) if 2 * fit(method, n).cost <= goal)
    seconds = min(trial(method, evaluations) for _ in range(3))
    print(f"{name}: SciPy {method} takes {1000 * seconds:.3g} ms for {evaluations} evaluations", file=sys.stderr)
    entries.append((seconds, method, evaluations))
_, method, evaluations = min(entries)
print(method)
while sys.stdin.buffer.readline():
    print(trial(method, evaluations))
