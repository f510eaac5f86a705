"""Budgets, Ctrl-C and threads."""

import signal
import subprocess
import sys
import threading
import time

import bouton
import pytest

ENDLESS = "period(officers)"


@pytest.mark.parametrize("program", [ENDLESS, "check(n -> n > 0, 1..10**15)", "value(domineering(7, 7))"])
def test_time_runs_out_and_later_calls_work(program):
    with pytest.raises(bouton.OutOfTime), bouton.budget(seconds=0.1):
        bouton.eval(program)
    assert bouton.value(bouton.domineering(2, 2)) == bouton.game("+-1")


def test_memory_runs_out():
    with pytest.raises(bouton.OutOfMemory, match="500 MiB"), bouton.budget(memory_mib=500):
        bouton.sequence(bouton.officers, 10**10)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_that_ran_out_is_free_for_the_next_call():
    script = """
import bouton, resource
def held():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() / 2**20
before = held()
try:
    with bouton.budget(memory_mib=before + 150):
        bouton.eval("outcome(impartial(s -> [replace(s, 0, s[0] + 1)])([0] * 40))")
except bouton.OutOfMemory:
    print(held() - before)
"""
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 50


def test_a_budget_holds_only_its_own_thread():
    answers = []
    with bouton.budget(seconds=1e-9):
        other = threading.Thread(target=lambda: answers.append(bouton.grundy(bouton.officers(3000))))
        other.start()
        other.join()
        with pytest.raises(bouton.OutOfTime):
            bouton.grundy(bouton.officers(3001))
    assert answers == [bouton.sequence(bouton.officers, 3001)[-1]]


def test_python_runs_while_a_game_is_solved():
    terms, stopped = bouton._native.Budget(None, None, 1), []

    def solve():
        terms.enter()
        try:
            bouton.eval(ENDLESS)
        except bouton.OutOfTime as error:
            stopped.append(error)

    solver = threading.Thread(target=solve, daemon=True)
    solver.start()
    # With the GIL held, this thread would never wake.
    time.sleep(0.2)
    terms.expire()
    solver.join()
    assert stopped


@pytest.mark.parametrize(
    "call",
    [
        f"bouton.eval({ENDLESS!r})",
        "bouton.eval('check(n -> n > 0, 1..10**15)')",
        "bouton.check(lambda n: True, range(10**15))",
        "bouton.sweep(['0.6', '0.007'], seconds_per_game=1000)",
    ],
)
def test_ctrl_c_stops_a_call_and_the_session_goes_on(call):
    script = f"""
import bouton, signal
# A job in the background inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("begun", flush=True)
    {call}
except KeyboardInterrupt:
    print(bouton.grundy(bouton.kayles(5)))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "begun\n"
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "4\n"
        finally:
            child.kill()


def test_games_outlive_the_tables():
    hot = bouton.value(bouton.domineering(3, 4))
    assert bouton.forget()
    assert hot == bouton.domineering(3, 4)
