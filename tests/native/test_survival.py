"""Whatever could end or freeze the interpreter, each in a child process."""

import subprocess
import sys
import textwrap
import zlib

import pytest

PRELUDE = """
import os, pickle, resource, signal, threading, time
import numpy as np, partscore as ps
random = np.random.default_rng(0)

def leave_free(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 10**6, resource.RLIM_INFINITY))
"""
SCORED_PAIRS = (
    "n = {}; truth = random.integers(0, n, n); "
    "scored = random.integers(0, n, (2 * n, 2)), random.random(2 * n), range(n)"
)


def printed_by(*parts):
    code = "\n".join([PRELUDE, *map(textwrap.dedent, parts)])
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    "form",
    [
        "labels",
        "pa.array(labels)",
        "pd.Series(labels, pd.Index(ids, copy=False), copy=False)",
        "pd.Series(labels, pd.Index(pd.arrays.ArrowExtensionArray(pa.array(ids))))",
        "pd.Series(labels, pd.Categorical.from_codes(ids, pd.Index(ids, copy=False)))",
        "pd.Series(labels, pd.MultiIndex([pd.Index(ids, copy=False)] * 2, [ids] * 2))",
    ],
)
def test_a_result_outlives_the_memory_it_was_given(form):
    code = f"""
        import pandas as pd, pyarrow as pa
        from multiprocessing.shared_memory import SharedMemory
        memory = SharedMemory(create=True, size=16 * 400_000)
        labels, ids = np.ndarray((2, 400_000), np.int64, buffer=memory.buf)
        labels[:], ids[:] = np.arange(400_000) % 4, np.arange(400_000)
        result = ps.compare({form}, gt=labels, weights=labels)
        runs = ps.pairwise([labels, {form}])
        memory.close(), memory.unlink()
        print(len(result.items(1, 1)), pickle.loads(pickle.dumps(result)).ari, len(runs.stability))
    """
    assert printed_by(code) == ["100000", "1.0", "400000"]


@pytest.mark.parametrize(
    ("inputs", "call"),
    [
        ("a, b = random.integers(0, 10**6, (2, 20_000_000), np.int32)", "ps.ami(a, b)"),
        ("a, b = random.integers(0, 2**60, (2, 4_000_000))", "ps.compare(a, gt=b).scores()"),
        ("a = {str(at): at for at in range(1_500_000)}; b = dict(reversed(a.items()))", "ps.ari(a, b)"),
        ("a = [-1, 0]", "ps.compare(a, gt=[0, 0], weights=[99_000_000, 1], noise='singleton')"),
        ("a = np.arange(2_000_000); r = ps.compare(a // 2, gt=a // 3)", "r.accuracy, r.item_scores()"),
        ("a = b'id,label\\n' + b''.join(b'i%d,c%d\\n' % (at, at) for at in range(3_000_000))", "ps.read(a)"),
        (SCORED_PAIRS.format(1_500_000), "ps.sweep(ps.Hierarchy.from_pairs(*scored), gt=truth).to_csv()"),
    ],
    ids=["labels", "sparse labels", "ids", "singletons", "details", "file", "sweep"],
)
def test_running_out_of_memory_raises(inputs, call):
    code = f"""
        for megabytes in 30, 100, 140, 200, 280, 400:
            leave_free(megabytes)
            try:
                {call}
                print("done")
            except (MemoryError, ps.LimitError):
                print("refused")
        print(ps.ari([0, 0, 1], [1, 1, 0]))
    """
    outcomes = printed_by(inputs, code)
    assert (outcomes[0], outcomes[-1]) == ("refused", "1.0")


def test_little_memory_is_enough_for_a_small_job():
    code = "a = random.integers(0, 1000, 10**6); leave_free(80); print(ps.ami(a, a))"
    assert printed_by(code) == ["1.0"]


def test_a_small_gzip_past_the_size_limit_is_refused_without_being_held(tmp_path):
    (tmp_path / "huge.csv.gz").write_bytes(zlib.compress(b"1\n" * 2**25, wbits=31) * 70)
    code = f"""
        resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, resource.RLIM_INFINITY))
        try:
            ps.read({str(tmp_path / "huge.csv.gz")!r})
        except ps.LimitError:
            print("refused")
    """
    assert printed_by(code) == ["refused"]


UNRELATED = "a, b = random.integers(0, 200_000, (2, 2_000_000)); result = ps.compare(a, gt=b)"


@pytest.mark.parametrize(
    ("inputs", "call"),
    [
        (UNRELATED, "result.psi"),
        (UNRELATED, "result.chance('all')"),
        (UNRELATED, "ps.difference([a] * 20, [b] * 20, gt=a // 2, measure='ami')"),
        ("runs = random.integers(0, 1000, (400, 100_000), np.int16)", "ps.pairwise(runs, progress=False)"),
        ("text = b''.join(b'item %d,c%d\\n' % (at, at) for at in range(10_000_000))", "ps.read(text)"),
        (SCORED_PAIRS.format(3_000_000), "ps.sweep(ps.Hierarchy.from_pairs(*scored), gt=truth)"),
        (
            f"{SCORED_PAIRS.format(1_500_000)}; cuts = ps.Hierarchy.from_pairs(*scored)",
            "ps.sweep(cuts, gt=truth)",
        ),
    ],
    ids=["matching", "chance", "difference", "batch", "reading", "hierarchy", "sweep"],
)
def test_ctrl_c_stops_a_long_call_at_once(inputs, call):
    # The delay is in the calling thread's own time, which a busy machine does not stretch.
    code = f"""
        clock, sent = time.pthread_getcpuclockid(threading.get_ident()), []
        def interrupt():
            sent.append(time.clock_gettime(clock))
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for wait in 0.02, 0.1, 0.25:
            threading.Timer(wait, interrupt).start()
            try:
                {call}
                raise SystemExit("The call ended before it was interrupted.")
            except KeyboardInterrupt:
                print(time.clock_gettime(clock) - sent[-1])
        if "result" in globals():
            assert result.scores() == ps.compare(a, gt=b).scores()
    """
    assert max(map(float, printed_by("os.environ['PARTSCORE_THREADS'] = '1'", inputs, code))) < 0.2


def test_ctrl_c_stops_every_thread():
    code = """
        a, b = random.integers(0, 2_000, (2, 1_000_000))
        result, started = ps.compare(a, gt=b), time.process_time()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            result.chance("all")
        except KeyboardInterrupt:
            print(time.process_time() - started < 1, len(os.listdir("/proc/self/task")) <= threads + 1)
        print(result.scores() == ps.compare(a, gt=b).scores())
    """
    assert printed_by("threads = len(os.listdir('/proc/self/task'))", code) == ["True"] * 3
