"""Each test starts a Python of its own, since a process starts Java only once."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

START = "from wisard4j.wisardpkg._data import matrix; print(matrix([[0, 1]]))"
needs_signals = pytest.mark.skipif(os.name == "nt", reason="a process cannot signal itself there")


def python(script, **variables):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1]), **variables}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)


def test_java_starts_in_silence_and_without_scikit_learn():
    done = python(START + "; import sys; print('sklearn' in sys.modules)")
    assert (done.stdout, done.stderr, done.returncode) == ("1 rows of 2 bits\nFalse\n", "", 0)


def test_processes_leave_one_class_archive_which_a_later_one_uses(tmp_path):
    def start(**variables):
        done = python(START, XDG_CACHE_HOME=str(tmp_path), **variables)
        assert (done.stdout, done.stderr) == ("1 rows of 2 bits\n", "")

    def files():
        return list((tmp_path / "wisard4j" / "classes").iterdir())

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: start(), range(2)))
    deadline = time.monotonic() + 100
    while [file.suffix for file in files()] != [".jsa"]:
        assert time.monotonic() < deadline, files()
        time.sleep(0.1)
    log = tmp_path / "log"
    start(JAVA_OPTS=f"-Xlog:class+load:file={log}")
    assert "org.wisard4j.bits.BitMatrix source: shared objects file" in log.read_text()
    # Neither an archive that does not suit the heap nor one that is none may show.
    start(JAVA_OPTS="-XX:-UseCompressedOops")
    archive = files()[0]
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    start()
    assert not archive.exists() or str(archive.stat().st_size) in archive.name


def test_a_wrong_java_home_is_named(tmp_path):
    last_line = python(START, JAVA_HOME=str(tmp_path)).stderr.splitlines()[-1]
    assert f"JavaNotFoundError: wisard4j needs Java 17 or later, but JAVA_HOME is {tmp_path}" in last_line


def test_no_java_at_all_says_how_to_get_it(tmp_path):
    nowhere = "import jpype\ndef none(): raise jpype.JVMNotFoundException()\njpype.getDefaultJVMPath = none\n"
    errors = python(nowhere + START, JAVA_HOME="", PATH=str(tmp_path)).stderr
    assert "needs Java 17 or later, and found none. Install it" in errors.splitlines()[-1]


def test_a_java_that_is_too_old_is_named():
    errors = python("from wisard4j import _jvm; _jvm._OLDEST_JAVA = 999; " + START).stderr
    assert "needs Java 999 or later, but " in errors.splitlines()[-1]


def test_a_jvm_that_is_already_running_is_used():
    start_first = "import jpype; from wisard4j import _jvm; jpype.startJVM(classpath=_jvm._jpype_jars()); "
    assert python(start_first + START).stdout == "1 rows of 2 bits\n"


def test_a_collector_may_be_chosen_for_every_java():
    assert python(START, _JAVA_OPTIONS="-XX:+UseG1GC").stdout == "1 rows of 2 bits\n"


def test_java_opts_reach_the_jvm_and_a_full_heap_is_a_memory_error():
    script = "from wisard4j import _arrays; _arrays.from_bytes(bytes(99_000_000))"
    last_line = python(script, JAVA_OPTS="-Xmx32m -XX:+UseG1GC").stderr.splitlines()[-1]
    assert last_line.startswith("MemoryError: Java ran out of memory")


@needs_signals
@pytest.mark.parametrize("settings", ["", "best=True, time=9999"])
def test_ctrl_c_ends_a_fit_and_leaves_the_old_model(settings, tmp_path):
    script = f"""
import os, signal, threading
import numpy as np
from wisard4j import WisardClassifier, _fit
signal.signal(signal.SIGINT, signal.default_int_handler)  # It is ignored under `nohup ... &`.
X = np.random.default_rng(0).random((50_000, 30))
model = WisardClassifier(rams=8).fit(X[:50], ["old"] * 50)
java, fits = _fit.java, []
def watched(*arguments):
    fits.append(java("org.wisard4j.python.Fit")(*arguments))
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    return fits[0]
_fit.java = lambda name: watched if name.endswith(".Fit") else java(name)
try:
    model.set_params(rams=None, {settings}).fit(X, np.arange(len(X)) % 2)
except KeyboardInterrupt:
    model.save({str(tmp_path / "model.wisard")!r})
    print(model.predict(X[:1])[0])
    fits[0].result()
"""
    done = python(script)
    assert done.stdout == "old\n"
    assert "CancellationException" in done.stderr.splitlines()[-1], "Java must not have finished the fit"


@needs_signals
@pytest.mark.parametrize("start", ["start()", "ThreadPoolExecutor().submit(start).result()"])
def test_signals_stay_python_s_own(start):
    script = f"""
import os, signal, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from wisard4j._jvm import start
signal.signal(signal.SIGINT, signal.default_int_handler)
numbers = [signal.SIGHUP, signal.SIGQUIT] + [signal.SIGUSR2] * (sys.platform == "linux")
for number in numbers:
    signal.signal(number, signal.default_int_handler)
signal.pthread_sigmask(signal.SIG_UNBLOCK, numbers)  # A process that Java starts has SIGQUIT blocked.
{start}
for number in [signal.SIGINT, *numbers]:
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), number)).start()
        time.sleep(9999)
    except KeyboardInterrupt:
        pass
print("woken", flush=True)
os.kill(os.getpid(), signal.SIGTERM)
time.sleep(9999)
"""
    done = python(script)
    assert (done.stdout, done.stderr, done.returncode) == ("woken\n", "", -signal.SIGTERM)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_the_workers_of_a_pool_draw_different_seeds():
    script = """
import multiprocessing
import wisard4j.wisardpkg as wp
def repeat(_):
    return str(wp.RandomMapping(64, 8).getMapping("a"))
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(len(set(pool.map(repeat, range(2), 1))))
"""
    assert python(script).stdout == "2\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_is_refused_and_does_not_hang():
    script = f"""
import multiprocessing
{START}
child = multiprocessing.get_context("fork").Process(target=matrix, args=([[1]],))
child.start()
child.join()
"""
    assert "forked after Java started" in python(script).stderr
