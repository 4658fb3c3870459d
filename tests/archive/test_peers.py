"""Archives to and from the real NumPy, safetensors and ml_dtypes, through examples/weights."""

import ctypes
import importlib
import importlib.util
import json
import os
import sys
import unittest
import zipfile
from pathlib import Path
from typing import Any

from weights import WeightsCase

if not importlib.util.find_spec("numpy"):
    sys.exit(77)
numpy = importlib.import_module("numpy")

PLAIN_TYPES = "u1 i1 u2 i2 f2 u4 i4 f4 u8 i8 f8 ? c8".split()


def arrays(types: list[Any]) -> dict[str, Any]:
    random = numpy.random.default_rng(1)
    result = {f"of {numpy.dtype(kind).name}": (random.random((3, 5)) * 100).astype(kind)
              for kind in types}
    return {**result, "层/scalar": numpy.array(1.5, "f4"), "empty": numpy.zeros((2, 0), "i2")}


class PeerCase(WeightsCase):
    def require(self, name: str) -> Any:
        if not importlib.util.find_spec(name.split(".")[0]):
            self.skipTest(f"{name} is not installed")
        return importlib.import_module(name)

    def assert_same(self, got: Any, expected: dict[str, Any]) -> None:
        def facts(named: Any) -> dict[str, Any]:
            return {name: (named[name].dtype, named[name].shape, named[name].tobytes())
                    for name in named}
        self.assertEqual(facts(got), facts(expected))

    def assert_npz_holds(self, expected: dict[str, Any]) -> None:
        with numpy.load("out.npz") as got:
            self.assert_same(got, expected)


class NumPy(PeerCase):
    def test_every_type_and_order_goes_through_every_format(self) -> None:
        sent = {**arrays(PLAIN_TYPES), "columns": numpy.arange(24.).reshape(2, 3, 4).T}
        for save in (numpy.savez, numpy.savez_compressed):
            save("in.npz", **sent, big=numpy.arange(5, dtype=">c8"))
            self.weights("in.npz", "between.safetensors")
            for arguments in (["in.npz"], ["-z", "in.npz"], ["between.safetensors"]):
                self.weights(*arguments, "out.npz")
                self.assert_npz_holds({**sent, "big": numpy.arange(5, dtype="<c8")})

    def test_no_arrays(self) -> None:
        numpy.savez("in.npz")
        self.weights("in.npz", "out.npz")
        self.assert_npz_holds({})

    def test_objects_and_records_are_listed(self) -> None:
        numpy.savez("in.npz", objects=numpy.array([{}]), records=numpy.zeros(1, "i4,f4"))
        self.assertRegex(self.weights("in.npz"), "objects .*pickled.*\n.*records .*fields")

    def load_u32_rows(self, start: int, shape: tuple[int, ...]) -> Any:
        """Of the entry "a" in in.npz."""
        if "LIBRARY" not in os.environ:
            self.skipTest("Python cannot load a library that needs a sanitizer's runtime")
        library = ctypes.CDLL(os.environ["LIBRARY"])
        library.devbuf_host.restype = pointer = ctypes.c_void_p
        size, u32 = ctypes.c_size_t, 7
        archive, rows, got = pointer(), pointer(), numpy.empty(shape, "u4")
        library.devbuf_archive_open(b"in.npz", ctypes.byref(archive))
        self.addCleanup(library.devbuf_archive_release, archive)
        library.devbuf_archive_load_rows(archive, b"a", size(start), size(shape[0]),
                                         pointer(library.devbuf_host()), 0, ctypes.byref(rows))
        self.addCleanup(library.devbuf_release, rows)
        self.assertFalse(library.devbuf_read(rows, u32, pointer(got.ctypes.data), size(got.size)))
        return got

    def test_rows_of_a_fortran_array_load_alone(self) -> None:
        whole = numpy.asfortranarray(numpy.arange(120000, dtype=">u4").reshape(20000, 2, 3))
        for save in (numpy.savez, numpy.savez_compressed):
            save("in.npz", a=whole)
            for start, count in ((0, 20000), (3, 19000), (19998, 2)):
                numpy.testing.assert_array_equal(self.load_u32_rows(start, (count, 2, 3)),
                                                 whole[start:start + count])

    def test_rows_past_4_gib_of_a_member_load_alone(self) -> None:
        length, member = (1 << 30) + 1000, zipfile.ZipInfo("a.npy")
        member.header_offset = member.CRC = 0
        member.file_size = member.compress_size = 128 + 4 * length
        with open("in.npz", "wb") as file, zipfile.ZipFile(file, "w") as archive:
            file.write(member.FileHeader(zip64=True))
            numpy.lib.format.write_array_header_1_0(
                file, {"descr": "<u4", "fortran_order": False, "shape": (length,)})
            file.seek(4 * (length - 3), os.SEEK_CUR)  # a hole, which takes no room
            file.write(numpy.array([7, 8, 9], "<u4").tobytes())
            archive.filelist.append(member)
            archive.start_dir = file.tell()
        self.assertEqual(list(self.load_u32_rows(length - 4, (4,))), [0, 7, 8, 9])


class Safetensors(PeerCase):
    def setUp(self) -> None:
        super().setUp()
        self.peer = self.require("safetensors.numpy")

    def test_both_ways_with_metadata(self) -> None:
        sent = arrays(PLAIN_TYPES)
        self.peer.save_file(sent, "in", metadata={"format": "pt", "é": "\n"})
        self.weights("in", "out.npz")
        self.assert_npz_holds(sent)
        self.weights("out.npz", "out.safetensors")
        self.assert_same(self.peer.load_file("out.safetensors"), sent)
        with self.require("safetensors").safe_open("out.safetensors", "numpy") as file:
            self.assertEqual(file.metadata(), {"format": "pt", "é": "\n"})

    def test_no_tensors(self) -> None:
        self.peer.save_file({}, "in")
        self.weights("in", "out.safetensors")
        self.assertEqual(self.peer.load_file("out.safetensors"), {})

    def test_shards_are_joined(self) -> None:
        sent = arrays(PLAIN_TYPES)
        places = {name: f"part-{i % 3}.safetensors" for i, name in enumerate(sent)}
        for file in set(places.values()):
            self.peer.save_file({name: sent[name] for name in sent if places[name] == file}, file)
        Path("index.json").write_text(json.dumps({"metadata": {}, "weight_map": places}, indent=2))
        self.weights("index.json", "out.safetensors")
        self.assert_same(self.peer.load_file("out.safetensors"), sent)

    def test_narrow_floats_have_the_bits_of_ml_dtypes(self) -> None:
        ml_dtypes, safetensors = self.require("ml_dtypes"), self.require("safetensors")
        halves = numpy.arange(1 << 16, dtype="u2").view("f2")
        wide = halves[~numpy.isnan(halves)].astype("f4")  # holds each narrower value and tie
        self.peer.save_file({"w": wide}, "in")
        for name, dtype in (("bfloat16", "BF16"), ("float8_e4m3fn", "F8_E4M3"),
                            ("float8_e5m2", "F8_E5M2")):
            narrow = wide.astype(getattr(ml_dtypes, name))
            self.weights("--to", name, "in", "out.safetensors")
            [(_, got)] = safetensors.deserialize(Path("out.safetensors").read_bytes())
            self.assertEqual(got["dtype"], dtype)
            self.assertTrue(bytes(got["data"]) == narrow.tobytes(), name)

            self.peer.save_file({"w": narrow}, "narrow")
            self.weights("--to", "f32", "narrow", "out.npz")
            with numpy.load("out.npz") as back:
                numpy.testing.assert_array_equal(back["w"], narrow.astype("f4"))
            self.weights("narrow", "out.npz")
            with numpy.load("out.npz") as back:
                self.assertTrue(back["w"].tobytes() == narrow.tobytes(), name)
                self.assertEqual(back["w"].dtype, "V2" if dtype == "BF16" else narrow.dtype)


if __name__ == "__main__":
    unittest.main()
