import os
import signal
import time
from concurrent.futures import Executor

from dask.distributed import Client, LocalCluster

import nimlab

FAMILY = nimlab.Family.subtraction(7)


class LosingAWorker(Executor):
    """Dask's executor. Part-way, one worker freezes, is given games, and is killed while it holds them."""

    def __init__(self, client):
        self.client = client
        self.executor = client.get_executor()
        self.address, self.pid = next(iter(client.run(os.getpid).items()))
        self.futures = []
        self.lost = ()

    def submit(self, *call):
        if len(self.futures) == 40:
            for future in self.futures:
                future.result()
            os.kill(self.pid, signal.SIGSTOP)
        if len(self.futures) == 80:
            while not self.lost:
                time.sleep(0.01)
                self.lost = self.client.processing()[self.address]
            os.kill(self.pid, signal.SIGKILL)
        self.futures.append(self.executor.submit(*call))
        return self.futures[-1]


def test_a_cluster_that_loses_a_worker_gives_the_one_machine_result(tmp_path):
    alone = nimlab.survey(FAMILY, output=tmp_path / "alone.csv")
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # With no dashboard the scheduler still opens an HTTP port. This keeps it off the usual 8787.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        client.wait_for_workers(2)
        executor = LosingAWorker(client)
        rows = nimlab.survey(FAMILY, output=tmp_path / "cluster.csv", executor=executor)
        assert executor.lost
        assert executor.address not in client.nthreads()
    assert rows == alone
    assert {row.verdict for row in rows} == {"proved"}
    assert (tmp_path / "cluster.csv").read_bytes() == (tmp_path / "alone.csv").read_bytes()
