"""examples/weights as a user runs it, on files made here from each format's specification."""

import json
import os
import pty
import signal
import struct
import subprocess
import time
import unittest
import warnings
import zipfile
import zlib
from pathlib import Path

from weights import PROGRAM, WeightsCase


def safetensors(header: dict[str, object], data: bytes = b"") -> bytes:
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def tensor(dtype: str, shape: list[int], begin: int, end: int) -> dict[str, object]:
    return {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}


def npy(code: str, shape: tuple[int, ...], data: bytes) -> bytes:
    text = f"{{'descr': '{code}', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text + data


def write_zip(*members: tuple[str, bytes], method: int = zipfile.ZIP_STORED) -> None:
    with warnings.catch_warnings(), zipfile.ZipFile("in", "w", method) as archive:
        warnings.simplefilter("ignore")  # of a repeated name
        for name, data in members:
            archive.writestr(name, data)


def declare(compressed: int | None = None, size: int | None = None) -> None:
    """Changes the sizes that the directory gives for the last member."""
    data = bytearray(Path("in").read_bytes())
    for offset, value in ((20, compressed), (24, size)):
        if value is not None:
            struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + offset, value)
    Path("in").write_bytes(data)


def write_sparse_model(length: int) -> None:
    Path("in").write_bytes(safetensors({"w": tensor("F64", [1, length], 0, 8 * length)}))
    os.truncate("in", Path("in").stat().st_size + 8 * length)


class Example(WeightsCase):
    model = safetensors({"__metadata__": {"format": "pt"}, "w\x1b": tensor("F32", [1, 2], 0, 8),
                         "steps": tensor("I16", [], 8, 10)}, struct.pack("<2fh", 1.5, -2, 7))

    def test_lists_entries_and_metadata(self) -> None:
        Path("in").write_bytes(self.model)
        self.assertRegex(self.weights("in"), r"^# format: pt\nf32 +8  \[1, 2\] +w\\x1b\n"
                                             r"i16 +2  \[\] +steps\n2 entries, 10 bytes\n$")

    def test_casts_only_the_floats(self) -> None:
        Path("in").write_bytes(self.model)
        self.assertIn("2 entries", self.weights("--to", "f16", "in", "out.npz"))
        with zipfile.ZipFile("out.npz") as archive:
            self.assertEqual(archive.read("w\x1b.npy")[128:], struct.pack("<2e", 1.5, -2))
            self.assertEqual(archive.read("steps.npy")[-2:], struct.pack("<h", 7))
            self.assertEqual(json.loads(archive.comment), {"format": "pt"})
        self.assertEqual(self.weights("-qz", "--no-metadata", "out.npz", "out.npz"), "")
        self.assertRegex(self.weights("out.npz"), "^f16")

    def test_converts_a_row_of_512_mib_in_little_memory(self) -> None:
        write_sparse_model(64 << 20)
        with subprocess.Popen([PROGRAM, "-q", "-t", "f16", "in", "out.npz"]) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        self.assertLess(usage.ru_maxrss, 256 << 10)
        self.assertIn(f"{128 << 20} bytes", self.weights("out.npz"))

    def test_being_stopped_keeps_the_old_file(self) -> None:
        write_sparse_model(1 << 37)
        Path("out.npz").write_text("old")
        with subprocess.Popen([PROGRAM, "-z", "in", "out.npz"]) as process:
            while process.poll() is None and not list(Path().glob("partial-*")):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(sorted(os.listdir()), ["in", "out.npz"])
        self.assertEqual(Path("out.npz").read_text(), "old")

    def test_shows_progress_only_on_a_terminal(self) -> None:
        Path("in").write_bytes(self.model)
        self.assertNotIn("%", self.weights("in", "out.safetensors"))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.weights("in", "out.safetensors", stderr=terminal)
        self.assertRegex(os.read(screen, 4096), rb"\[#+ +\]  80%")

    def test_names_a_bad_argument(self) -> None:
        self.assertRegex(self.weights("--help"), "^usage: weights")
        self.refuses("i8", "--to", "i8", "in", "out.npz", status=2)
        self.refuses("out.bin", "in", "out.bin", status=2)
        self.refuses("needs an output", "--to", "f16", "in", status=2)
        self.refuses("never compressed", "-z", "in", "out.safetensors", status=2)
        self.refuses("0 files", status=2)
        self.refuses("No such file", "in")


class Zips(WeightsCase):
    array = npy("|u1", (4,), b"abcd")

    def assert_holds_the_array(self) -> None:
        self.weights("in", "out.safetensors")
        self.assertEqual(Path("out.safetensors").read_bytes()[-4:], b"abcd")

    def test_zip64_fields_on_a_small_member(self) -> None:
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with zipfile.ZipFile("in", "w", method) as archive:
                archive.comment = b"[" * 5000
                with archive.open("a.npy", "w", force_zip64=True) as member:
                    member.write(self.array)
            self.assert_holds_the_array()

    def test_no_members(self) -> None:
        write_zip()
        self.assertEqual(self.weights("in"), "0 entries, 0 bytes\n")

    def test_a_member_that_starts_past_4_gib(self) -> None:
        with open("in", "wb") as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr("first.npy", npy("<f4", (0,), b""))
            archive.start_dir = file.seek(5 << 30)  # a hole, which takes no room
            archive.writestr("a.npy", self.array)
        self.assert_holds_the_array()

    def test_what_is_no_array_is_listed_and_refused_only_when_loaded(self) -> None:
        write_zip(("folder/", b""), ("notes.txt", b"some words for the reader"),
                  ("text.npy", npy("<U1", (1,), b"a\0\0\0")), ("a.npy", self.array))
        self.assertRegex(self.weights("in"), "notes.txt .*not a .npy.*\n.* text .*strings.*\nu8 ")
        self.refuses('"notes.txt": .*not a .npy', "in", "out.npz")
        write_zip(("a.npy", self.array), method=zipfile.ZIP_BZIP2)
        self.assertIn("compression method 12", self.weights("in"))
        write_zip(("model/data.pkl", b"\x80"))
        self.refuses("PyTorch checkpoint", "in")

    def test_a_member_that_disagrees_with_its_header_or_name(self) -> None:
        for members, cause in (([("a.npy", self.array), ("a.npy", self.array)], "repeated"),
                               ([("a.npy", self.array[:-1])], "needs 4 bytes"),
                               ([("a.npy", self.array[:20])], "header claims"),
                               ([("a.npy", self.array.replace(b"shape", b"sharp"))], "sharp")):
            write_zip(*members)
            self.refuses(f'"in": "a": .*{cause}', "in")

    def test_a_member_that_disagrees_with_its_declared_size(self) -> None:
        write_zip(("a.npy", self.array + bytes(1 << 20)), method=zipfile.ZIP_DEFLATED)
        declare(size=len(self.array))
        self.refuses('"a": .*inflates beyond', "in", "out.npz")
        write_zip(("a.npy", self.array), method=zipfile.ZIP_DEFLATED)
        declare(size=1 << 31)
        self.refuses('"a": .*declares 2147483648', "in")
        write_zip(("a.npy", npy("|u1", (9,), b"abcd")), method=zipfile.ZIP_DEFLATED)
        declare(size=len(self.array) + 5)
        self.refuses('"a": ', "in", "out.npz")
        self.assertEqual(os.listdir(), ["in"])

    def test_members_that_share_their_bytes(self) -> None:
        large = npy("|u1", (4000,), bytes(4000))
        with zipfile.ZipFile("in", "w") as archive:
            archive.writestr("a.npy", large)
            twin = zipfile.ZipInfo("b.npy")
            twin.header_offset, twin.CRC = 0, zlib.crc32(large)
            twin.file_size = twin.compress_size = len(large)
            archive.filelist.append(twin)
        self.refuses('"b": .*overlap', "in")


if __name__ == "__main__":
    unittest.main()
