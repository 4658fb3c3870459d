"""The library in $DEVBUF_LIBRARY against NumPy itself: .npy, DLPack and printing.

Older NumPy speaks only legacy DLPack. With NumPy 2.1 or later the same tests use the versioned
form, and with PyTorch installed they try that too.
"""

import ctypes
import importlib
import importlib.util
import io
import locale
import os
import subprocess
import sys
import tempfile
import unittest
from ctypes import c_size_t, c_void_p
from pathlib import Path
from typing import Any, Iterator
from unittest import mock

import numpy
import numpy_dlpack

TYPES = ["uint8", "int8", "uint16", "int16", "float16", "bfloat16", "uint32", "int32", "float32",
         "uint64", "int64", "float64", "bool", "complex64", "complex128"]
NUMPY_VERSION = tuple(int(part) for part in numpy.__version__.split(".")[:2])
NPY, KRNL_JSON = 0, 1

devbuf = numpy_dlpack.Devbuf(os.environ["DEVBUF_LIBRARY"])
host = devbuf.make("device_open", b"host", None)


def random_array(type_name: str, *shape: int) -> Any:
    """Random bits. NumPy has no bfloat16, so two opaque bytes stand for it."""
    dtype = numpy.dtype("V2" if type_name == "bfloat16" else type_name)
    size = int(numpy.prod(shape)) * dtype.itemsize
    data = numpy.random.default_rng(size).integers(0, 2 if dtype == bool else 256, size, "uint8")
    return data.view(dtype).reshape(shape)


def layouts(type_name: str) -> Iterator[Any]:
    cube = random_array(type_name, 3, 4, 5)
    yield from (cube, cube.T, cube[::-1, 1:, ::2], random_array(type_name), cube[:, :0])


def elements(buffer: c_void_p, like: Any) -> bytes:
    """In row-major order. The call fails unless the type and the length are those of `like`."""
    name = "bfloat16" if like.dtype.kind == "V" else like.dtype.name
    data = ctypes.create_string_buffer(like.nbytes)
    devbuf.call("read", buffer, TYPES.index(name) + 1, data, c_size_t(like.size))
    return data.raw


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "array.npy"

    def kept(self, buffer: c_void_p) -> c_void_p:
        self.addCleanup(devbuf.release, buffer)
        return buffer

    def assert_same(self, a: Any, b: Any) -> None:
        self.assertEqual((a.dtype, a.shape, a.tobytes()), (b.dtype, b.shape, b.tobytes()))


class Files(Case):
    def load(self) -> c_void_p:
        return self.kept(devbuf.make("load", host, bytes(self.path)))

    def test_what_numpy_writes_loads_and_what_is_saved_loads_in_numpy(self) -> None:
        for type_name in TYPES:
            for array in layouts(type_name):
                numpy.save(self.path, array)
                buffer = self.load()
                self.assertEqual(elements(buffer, array), array.tobytes())
                self.path.unlink()
                devbuf.call("save", buffer, bytes(self.path), NPY)
                self.assert_same(numpy.load(self.path), array)

    def test_every_version_loads_in_the_other_byte_order(self) -> None:
        for type_name in set(TYPES) - {"bfloat16"}:
            array = random_array(type_name, 2, 7).T
            swapped = array.byteswap().view(array.dtype.newbyteorder())
            for version in (1, 2, 3):
                with self.path.open("wb") as file:
                    write: Any = numpy.lib.format.write_array
                    write(file, swapped, (version, 0))
                self.assertEqual(elements(self.load(), array), array.tobytes())

    def test_what_is_not_an_array_of_numbers_is_named(self) -> None:
        for words, dtype in (("objects", "O"), ("strings", "U3"), ("strings", "S3"),
                             ("records", "i4,f8"), ("dates", "M8[s]"), ("spans", "m8[s]")):
            numpy.save(self.path, numpy.zeros(2, dtype))
            self.assertRaisesRegex(RuntimeError, f"^devbuf_load: .*{words}", self.load)
        archive = io.BytesIO()
        numpy.savez(archive, a=numpy.zeros(2))
        self.path.write_bytes(archive.getvalue())
        self.assertRaisesRegex(RuntimeError, r"\.npz", self.load)


class DLPack(Case):
    def test_arrays_go_in_and_out_without_a_copy(self) -> None:
        lacking = {"bfloat16"} | ({"bool"} if NUMPY_VERSION < (1, 25) else set())
        for type_name in set(TYPES) - lacking:
            for array in layouts(type_name):
                buffer = self.kept(devbuf.from_array(array))
                self.assertEqual(elements(buffer, array), array.tobytes())
                back = devbuf.to_array(buffer)
                self.assert_same(back, array)
                if array.size:
                    self.assertEqual(back.ctypes.data, array.ctypes.data)
                    self.assertEqual(back.strides, array.strides)

    def test_the_library_writes_into_the_array(self) -> None:
        array = numpy.zeros((2, 3), "int32")
        column = self.kept(devbuf.from_array(array[:, 1]))
        devbuf.call("copy", column, self.kept(devbuf.from_array(numpy.array([7, 8], "int32"))))
        self.assertEqual(array.tolist(), [[0, 7, 0], [0, 8, 0]])

    def test_the_array_is_held_until_its_last_user_is_gone(self) -> None:
        array = numpy.arange(5)
        references = sys.getrefcount(array)
        buffer = devbuf.from_array(array)
        back = devbuf.to_array(buffer)
        devbuf.release(buffer)
        self.assertEqual(sys.getrefcount(array), references + 1)
        del back
        self.assertEqual(sys.getrefcount(array), references)

    def test_a_refused_array_is_let_go(self) -> None:
        misaligned = numpy.zeros(9, "uint8")[1:].view("float32")
        references = sys.getrefcount(misaligned)
        self.assertRaisesRegex(RuntimeError, "multiple of 4", devbuf.from_array, misaligned)
        self.assertEqual(sys.getrefcount(misaligned), references)

    @unittest.skipIf(NUMPY_VERSION < (2, 1), "legacy DLPack has no flags")
    def test_read_only_is_kept_both_ways(self) -> None:
        array = numpy.arange(5)
        array.flags.writeable = False
        buffer = self.kept(devbuf.from_array(array))
        self.assertRaisesRegex(RuntimeError, "read-only", devbuf.call, "copy", buffer, buffer)
        back = devbuf.to_array(buffer)
        self.assertEqual((back.flags.writeable, back.ctypes.data), (False, array.ctypes.data))

    @unittest.skipUnless(importlib.util.find_spec("torch"), "PyTorch is not installed")
    def test_pytorch_agrees_on_every_type(self) -> None:
        torch = importlib.import_module("torch")
        for number, type_name in enumerate(TYPES, 1):
            tensor = torch.arange(6).to(getattr(torch, type_name)).reshape(2, 3).T[1:]
            buffer = self.kept(devbuf.from_array(tensor))
            self.assertEqual(devbuf.library.devbuf_type(buffer), number)
            back = devbuf.to_array(buffer, torch.from_dlpack)
            self.assertEqual((back.dtype, back.data_ptr(), back.tolist()),
                             (tensor.dtype, tensor.data_ptr(), tensor.tolist()))

    def test_the_example_checks_its_result_on_each_device(self) -> None:
        command = [sys.executable, "-B", numpy_dlpack.__file__]
        self.assertIn("usage:", subprocess.check_output([*command, "--help"], text=True))
        for device in ("host", "vulkan"):
            options = ["--library", os.environ["DEVBUF_LIBRARY"], "--device", device]
            self.assertIn("float16 equals", subprocess.check_output(command + options, text=True))


class Printing(Case):
    def printed(self, array: Any) -> str:
        libc = ctypes.CDLL(None)
        libc.fopen.restype = c_void_p
        file = c_void_p(libc.fopen(bytes(self.path), b"w"))
        devbuf.call("print", self.kept(devbuf.from_array(array)), file)
        libc.fclose(file)
        return self.path.read_text().partition("\n")[2]

    def test_the_layout_is_numpys(self) -> None:
        for shape in ((), (0, 2), (1000,), (1001,), (3, 50), (2, 3, 4), (7, 200), (8, 6, 7, 9)):
            for type_name in ("uint8", "int32", "int64"):
                array = random_array(type_name, *shape)
                self.assertEqual(self.printed(array), f"{array}\n")

    def use_decimal_comma(self) -> None:
        """Compiles a locale of its own, since a system need not have such a one."""
        folder = self.path.parent
        characters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
        (folder / "characters").write_text(f"CHARMAP\n{characters}END CHARMAP\n")
        (folder / "rules").write_text(
            'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
        # Its status is 1, a warning about the categories that are left out.
        subprocess.run(["localedef", "--force", "--quiet", "--charmap", folder / "characters",
                        "--inputfile", folder / "rules", folder / "comma"])
        self.addCleanup(locale.setlocale, locale.LC_NUMERIC, locale.setlocale(locale.LC_NUMERIC))
        with mock.patch.dict(os.environ, LOCPATH=str(folder)):
            locale.setlocale(locale.LC_NUMERIC, "comma")
        self.assertEqual(locale.str(1.5), "1,5")

    def test_a_locale_with_a_decimal_comma_changes_neither_text_nor_files(self) -> None:
        array = random_array("float32", 1000)
        buffer = self.kept(devbuf.from_array(array))

        def saved(file_format: int) -> bytes:
            devbuf.call("save", buffer, bytes(self.path), file_format)
            loaded = self.kept(devbuf.make("load", host, bytes(self.path)))
            self.assertEqual(elements(loaded, array), array.tobytes())
            return self.path.read_bytes()

        before = (self.printed(array), saved(NPY), saved(KRNL_JSON))
        self.use_decimal_comma()
        self.assertEqual((self.printed(array), saved(NPY), saved(KRNL_JSON)), before)
        self.assertEqual(self.printed(numpy.array([0.25, 1234.5])), "[  0.25 1234.5]\n")

    def test_floats_read_back_to_the_same_value(self) -> None:
        for type_name in ("float16", "float32", "float64"):
            array = random_array(type_name, 1000)
            words = self.printed(array).strip("[]\n").split()
            numpy.testing.assert_array_equal(numpy.array(words, "float64").astype(type_name), array)


if __name__ == "__main__":
    unittest.main()
