"""Sweeps, checks and outcomes on a local cluster of worker processes."""

import contextlib
import os
import signal
import sys
import threading
import time

import bouton
import dask
import pytest
from distributed import Client, LocalCluster, WorkerPlugin


@contextlib.contextmanager
def local_client(workers, allowed_failures=3):
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit="1000MiB",
        processes=True,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0", "allowed_failures": allowed_failures},
    )
    # The cluster would give up a worker that is still starting again after 15 s, as on a busy machine.
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}), cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def shared_client():
    with local_client(2, allowed_failures=1) as client:
        yield client


@pytest.fixture
def client(shared_client):
    shared_client.wait_for_workers(2, timeout=120)
    return shared_client


@contextlib.contextmanager
def losing_a_busy_worker(client):
    def busy():
        return os.getpid() if sys.modules.get("bouton._worker") and sys.modules["bouton._worker"]._running else None

    killed, finished = [], threading.Event()

    def kill_one():
        while not killed and not finished.wait(0.01):
            for process in [process for process in client.run(busy).values() if process][:1]:
                os.kill(process, signal.SIGKILL)
                killed.append(process)

    killer = threading.Thread(target=kill_one)
    killer.start()
    try:
        yield
    finally:
        finished.set()
        killer.join()
    assert killed


def test_a_worker_killed_in_mid_run_changes_no_row(client):
    with losing_a_busy_worker(client):
        rows = bouton.sweep("0.???", heaps=8000, client=client)
    assert rows == bouton.sweep("0.???", heaps=8000)


def test_a_worker_killed_in_mid_search_changes_no_outcome(client, monkeypatch):
    monkeypatch.setattr("bouton._outcome.FIRST_SECONDS", 0.2)
    with losing_a_busy_worker(client):
        assert bouton.outcome(bouton.clobber(2, 15), client=client) == bouton.P


@pytest.mark.parametrize(
    "program",
    [
        "domineering(5, 6) + 1/2",
        "misere(cram(4, 5))",
        "nogo(1, 18)",
        "impartial(n -> [n - k * k for k in 1..n if k * k <= n])(400)",
        "partizan((n, p) -> if p == left then [n] else if n > 0 then [n - 1] else [0])(3)",
        "0",
    ],
)
def test_an_outcome_on_the_cluster_is_the_local_one(client, monkeypatch, program):
    # So little time that most positions are replaced by their options.
    monkeypatch.setattr("bouton._outcome.FIRST_SECONDS", 0.001)
    game = bouton.eval(program)
    assert bouton.outcome(game, client=client) == bouton.outcome(game, client=None)


def test_only_a_game_goes_to_the_cluster_and_a_budget_ends_its_search(client):
    with pytest.raises(bouton.InputError, match="must be a game"):
        bouton.outcome("nim", client=client)
    with pytest.raises(TypeError, match="client"):
        bouton.grundy(bouton.nim(1), client=client)
    with pytest.raises(bouton.OutOfTime), bouton.budget(seconds=1):
        bouton.outcome(bouton.clobber(7, 7), client=client)


@pytest.mark.parametrize(
    ("claim", "domain"),
    [
        (lambda heaps: bouton.outcome(bouton.nim(heaps)) == bouton.N, bouton.tuples(4, range(1, 18))),
        (bouton.eval("own = impartial(n -> 0..n - 1); n -> grundy(own(n)) % 97 != 96"), range(300)),
        (lambda position: bouton.grundy(position) < 4, [bouton.kayles(n) for n in range(40)]),
        (lambda n: False, []),
    ],
)
def test_a_check_on_the_cluster_is_the_local_one(client, claim, domain):
    assert bouton.check(claim, domain, client=client) == bouton.check(claim, domain)


def test_the_first_exception_comes_back_from_the_cluster(client):
    with pytest.raises(KeyError, match="700"):
        bouton.check(lambda n: n < 700 or {}[n], range(2000), client=client)


def test_a_budget_frees_the_workers(client):
    with pytest.raises(bouton.OutOfTime), bouton.budget(seconds=0.5):
        bouton.sweep(["0.6", "0.007", "0.014"], seconds_per_game=1000, client=client)
    began = time.monotonic()
    while any(client.run(lambda: bool(sys.modules["bouton._worker"]._running), on_error="ignore").values()):
        assert time.monotonic() - began < 60
    assert bouton.sweep("0.77", client=client)[0]["period"] == 12


def test_a_worker_keeps_the_time_for_itself(client):
    def claim(_):
        return 0 < sys.modules["bouton._native"].seconds_left() <= 1000

    with bouton.budget(seconds=1000):
        assert bouton.check(claim, [0], client=client).failed == 0


def fills(mib):
    return bouton.eval("n -> len(sequence(kayles, n * mib * 2**18)) >= 0", mib=mib)


def test_the_memory_budget_holds_on_the_workers(client):
    budget = bouton.budget(memory_mib=600)
    with pytest.raises(bouton.OutOfMemory, match="limit of 600 MiB, on the worker tcp") as caught, budget:
        bouton.check(fills(620), [0, 0, 1, 0], client=client)
    assert dict(caught.value.report) == {"tested": 2, "failed": 0, "first": None}


@pytest.mark.parametrize("memory_mib", [None, 10**6])
def test_a_workers_own_limit_bounds_the_budget(client, memory_mib):
    before, budget = client.run(os.getpid), bouton.budget(memory_mib=memory_mib)
    with pytest.raises(bouton.OutOfMemory, match="(?s)limit of 700 MiB.*allows that worker 1000 MiB"), budget:
        bouton.check(fills(1100), [1], client=client)
    assert client.run(os.getpid) == before and bouton.sweep("0.77", client=client)[0]["period"] == 12


def test_work_that_kills_its_workers_is_named(client):
    def claim(n):
        if n == 2:
            os.kill(os.getpid(), signal.SIGKILL)
        return True

    with pytest.raises(bouton.WorkerError, match=r"took up domain\[0:1\] died, 2 in all"):
        bouton.check(claim, [2], client=client)


def other_version():
    return lambda: setattr(__import__("bouton"), "__version__", "0.0.1")


def no_bouton():
    return lambda: sys.modules.update(dict.fromkeys(["bouton", *(name for name in sys.modules if "bouton." in name)]))


@pytest.mark.parametrize(
    ("spoil", "cause"), [(other_version(), "has bouton 0.0.1, and this is"), (no_bouton(), "cannot import bouton")]
)
def test_a_worker_without_this_version_is_named_though_it_joins_later(spoil, cause):
    class Spoiled(WorkerPlugin):
        def setup(self, worker):
            spoil()

    def join():
        while not client.cluster.scheduler.tasks:
            time.sleep(0.01)
        client.cluster.scale(1)

    with local_client(0) as client, bouton.budget(seconds=120):
        client.register_plugin(Spoiled())
        threading.Thread(target=join, daemon=True).start()
        with pytest.raises(bouton.WorkerError, match=f"the worker tcp://127.0.0.1:[0-9]+ {cause}"):
            bouton.sweep("0.77", client=client)
        with pytest.raises(bouton.WorkerError, match=cause):
            bouton.check(lambda n: True, [], client=client)


@pytest.mark.parametrize(
    ("lose", "cause"),
    [
        (lambda client: client.cluster.scale(0), "all the workers are gone, with 1 of 2 batches"),
        (lambda client: client.close(), "the cluster gave up the code 0.6"),
    ],
)
def test_a_lost_cluster_leaves_the_finished_rows(lose, cause, monkeypatch):
    fetch = bouton._cluster._fetch

    def fetch_and_lose(*arguments):
        result = fetch(*arguments)
        lose(client)
        return result

    monkeypatch.setattr(bouton._cluster, "_fetch", fetch_and_lose)
    with (
        local_client(2) as client,
        dask.config.set({"distributed.scheduler.no-workers-timeout": "1s"}),
        pytest.raises(bouton.WorkerError, match=cause) as caught,
        bouton.budget(seconds=120),
    ):
        bouton.sweep(["0.77", "0.6"], seconds_per_game=1000, client=client)
    assert [row["code"] for row in caught.value.rows] == ["0.77"]
