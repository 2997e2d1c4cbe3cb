"""Run ``python -m benchmarks._events [count]``: seeded thin events, against closed forms.

First come 3,000 events in one slice or between explicit limits, and then ``count`` in the plane,
written as functions, and half as many with steep edges. The default of 2,000 takes over ten
minutes, so ``make benchmarks`` skips it.
"""

import sys
import time
from collections import Counter

from tests.support.events import case, quick_case, steep_case


def sweep(make, count):
    outcomes, worst, slowest = Counter(), 0.0, 0.0
    for seed in range(count):
        name, ask, exact = make(seed)
        start = time.process_time()
        try:
            error = abs(ask() / exact - 1)
            outcome, worst = "right" if error <= 1e-6 else "wrong", max(worst, error)
        except ValueError:
            outcome = "refused"
        slowest = max(slowest, time.process_time() - start)
        outcomes[outcome] += 1
        if outcome != "right":
            print(f"Seed {seed}, {name}: {outcome}", flush=True)
        if (make is not quick_case and (seed + 1) % 50 == 0) or seed + 1 == count:
            print(
                f"{dict(outcomes)}; largest error {worst:.0e}; slowest {slowest:.1f} s", flush=True
            )
    return outcomes["wrong"] == 0 and outcomes["right"] >= 0.95 * count


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    sys.exit(not all([sweep(quick_case, 3000), sweep(case, count), sweep(steep_case, count // 2)]))
