"""Run a simulation on a Dask cluster: `python examples/dask_simulation.py [SCHEDULER]`.

With no scheduler's address it starts a local cluster. Each worker needs tabletop-rules installed.
"""

import sys

from distributed import Client

from tabletop_rules import create
from tabletop_rules.bots import Results, simulate


def simulate_on(client: Client, games: int) -> Results:
    # `workers` only sets how much work is kept in flight, so match it to the cluster.
    workers = sum(client.nthreads().values())
    executor = client.get_executor(pure=False)
    game = create("blame-the-cat")
    return simulate(game, ["sensible"], games, seed=1, workers=workers, executor=executor)


if __name__ == "__main__":
    with Client(*sys.argv[1:]) as client:
        results = simulate_on(client, 2000)
    for reason, count in results.reasons.items():
        print(f"{reason}: {results.share(count)}")
