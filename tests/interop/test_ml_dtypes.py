"""The 8-bit floats of the library in $DEVBUF_LIBRARY against those of ml_dtypes, on the devices
that $DEVBUF_TEST_DEVICES lists. Only a NaN's payload may differ: ml_dtypes drops it."""

import ctypes
import os
import unittest
from ctypes import c_size_t, c_void_p
from typing import Any

import ml_dtypes
import numpy
import numpy_dlpack

BYTE_FLOATS = [numpy.dtype(ml_dtypes.float8_e4m3fn), numpy.dtype(ml_dtypes.float8_e5m2)]
HALVES = [numpy.dtype(numpy.float16), numpy.dtype(ml_dtypes.bfloat16)]

devbuf = numpy_dlpack.Devbuf(os.environ["DEVBUF_LIBRARY"])
devices = [devbuf.make("device_open", name.encode(), None)
           for name in os.environ.get("DEVBUF_TEST_DEVICES", "host vulkan").split()]


def type_of(dtype: Any) -> ctypes.c_int:
    number = ctypes.c_int()
    devbuf.call("type_parse", dtype.name.encode(), ctypes.byref(number))
    return number


def cast(device: c_void_p, values: Any, dtype: Any) -> Any:
    results, length = numpy.empty(values.size, dtype), c_size_t(values.size)
    source = devbuf.make("from_host", device, type_of(values.dtype), c_void_p(values.ctypes.data),
                         length)
    converted = devbuf.make("cast", source, type_of(dtype))
    devbuf.call("read", converted, type_of(dtype), c_void_p(results.ctypes.data), length)
    devbuf.release(source, converted)
    return results


def every_value(dtype: Any) -> Any:
    return numpy.arange(256 ** dtype.itemsize).astype(f"u{dtype.itemsize}").view(dtype)


def ties(dtype: Any) -> Any:
    """As f32: every value, every point halfway between two or past the last, and both sides."""
    values = every_value(dtype)[:128].astype(numpy.float32)
    values = values[numpy.isfinite(values)]
    values = numpy.append(values, 2 * values[-1] - values[-2])
    points = numpy.concatenate([values, (values[:-1] + values[1:]) / 2])
    sides = [numpy.nextafter(points, numpy.float32(end)) for end in (-numpy.inf, numpy.inf)]
    return numpy.concatenate([points, *sides, -points, *(-side for side in sides)])


class ByteFloats(unittest.TestCase):
    def compare(self, values: Any, dtype: Any) -> None:
        with numpy.errstate(all="ignore"):
            expected = values.astype(dtype).astype(numpy.float64)
            for device in devices:
                actual = cast(device, values, dtype).astype(numpy.float64)
                pair = f"{values.dtype} to {dtype}"
                numpy.testing.assert_array_equal(actual, expected, pair)
                numpy.testing.assert_array_equal(numpy.signbit(actual), numpy.signbit(expected),
                                                 pair)

    def test_every_value_reaches_every_float(self) -> None:
        for source in BYTE_FLOATS:
            for dtype in [*BYTE_FLOATS, *HALVES, numpy.dtype("f4"), numpy.dtype("f8")]:
                self.compare(every_value(source), dtype)

    def test_every_value_of_8_and_16_bits_is_rounded_alike(self) -> None:
        for source in [*HALVES, *map(numpy.dtype, ["u1", "i1", "u2", "i2"])]:
            for dtype in BYTE_FLOATS:
                self.compare(every_value(source), dtype)

    def test_every_tie_is_broken_alike(self) -> None:
        for dtype in BYTE_FLOATS:
            self.compare(ties(dtype), dtype)
            self.compare(ties(dtype).astype(numpy.float64), dtype)

    def test_f32_of_every_size_is_rounded_alike(self) -> None:
        bits = numpy.random.default_rng(8).integers(0, 2 ** 32, 2 ** 20, numpy.uint32)
        for dtype in BYTE_FLOATS:
            self.compare(bits.view(numpy.float32), dtype)


if __name__ == "__main__":
    unittest.main()
