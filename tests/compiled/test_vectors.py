import os
import subprocess
import sys

import numba
import numpy as np

from sfsim.engine import vectors as v


@numba.njit
def _arithmetic(a, b, out):
    x, y = v.load(a, 0), v.load(b, 0)
    v.store(out, 0, (x + y) * 2 - 1 / y)
    v.store(out, 8, v.where(x > y, min(x, 0.5), max(y, 0)) + (x <= 0) * 3.0)
    return v.largest(x), v.total(y), v.to_bits(x < y)


@numba.njit
def _whole_numbers(a, out):
    v.store(out, 0, v.load(a, 0) + 30000)
    return v.largest(v.by_card(a)), v.total(v.by_card(a) & 3)


@numba.njit
def _look_ups(table, cards, places, out):
    v.store(out, 0, v.look_up(v.by_card(table), cards, 0))
    v.store(out, 8, v.gather(table, places, 0) * v.from_bits(0b01010101))


def test_float_arithmetic_is_numpys_to_the_last_bit():
    a, b = np.random.default_rng(0).normal(size=(2, 8)).astype(np.float32)
    out = np.zeros(16, np.float32)
    largest, total, bits = _arithmetic(a, b, out)
    assert (out[:8] == (a + b) * 2 - 1 / b).all()
    chosen = np.where(a > b, np.minimum(a, 0.5), np.maximum(b, 0))
    assert (out[8:] == chosen + np.float32(3) * (a <= 0)).all()
    assert largest == a.max()
    assert np.isclose(total, b.sum())
    assert bits == np.packbits(a < b, bitorder="little")[0]


def test_whole_numbers_saturate():
    a, out = np.arange(-8, 24, dtype=np.int16) * 301, np.zeros(32, np.int16)
    assert _whole_numbers(a, out) == (a[:16].max(), (a[:16] & 3).sum())
    assert (out == np.minimum(a.astype(int) + 30000, 32767)).all()


def test_look_ups():
    table, out = np.arange(16, dtype=np.int16) * 3 - 7, np.zeros(16, np.float32)
    cards = np.array([0, 15, 8, 7, 13, 13, 1, 9], np.int32)
    _look_ups(table, cards, cards.astype(np.uint16), out)
    assert (out[:8] == table[cards]).all()
    assert (out[8:] == table[cards] * np.array([1, 0] * 4)).all()


def test_look_ups_on_a_processor_without_avx2():
    plain = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    script = f"import runpy; runpy.run_path({__file__!r})['test_look_ups']()"
    subprocess.run([sys.executable, "-c", script], env=plain, check=True)
