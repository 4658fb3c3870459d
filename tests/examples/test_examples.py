"""Runs the examples in $EXAMPLES_DIR as a user would, and checks what they print and write."""

import os
import pty
import random
import resource
import signal
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, List, Tuple

DEVICES = ["host", "vulkan"]
NO_DRIVER = {"VK_ICD_FILENAMES": os.devnull, "VK_DRIVER_FILES": os.devnull, "DEVBUF_DEVICE": "auto"}
FAILED, MISUSED = 1, 2


def npy(type_code: str, shape: Tuple[int, ...], data: bytes, fortran: bool = False) -> bytes:
    """As NumPy writes a small array."""
    header = f"{{'descr': '{type_code}', 'fortran_order': {fortran}, 'shape': {shape}, }}"
    return b"\x93NUMPY\x01\x00\x76\x00" + header.ljust(117).encode() + b"\n" + data


class Example(unittest.TestCase):
    name = ""

    def command(self, *arguments: object) -> List[str]:
        return [os.path.join(os.environ["EXAMPLES_DIR"], self.name), *map(str, arguments)]

    def call(self, *arguments: object, status: int = 0, **options: Any) -> Tuple[bytes, str]:
        """What the example prints on standard output and on standard error."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run(self.command(*arguments), timeout=120, **options)
        errors = (done.stderr or b"").decode(errors="replace")
        self.assertEqual(done.returncode, status, errors)
        return done.stdout, errors

    def printed(self, *arguments: object, **options: Any) -> str:
        return self.call(*arguments, **options)[0].decode()

    def refuses(self, words: str, *arguments: object, status: int = FAILED, **options: Any) -> None:
        self.assertIn(words, self.call(*arguments, status=status, **options)[1])

    def test_help_shows_the_usage(self) -> None:
        self.assertRegex(self.printed("--help"), f"^usage: .*{self.name}")


class Saxpy(Example):
    name = "saxpy"

    def test_checks_its_result_and_prints_a_speed_on_each_device(self) -> None:
        for device in DEVICES:
            text = self.printed("--device", device, "--length", 100003, "--alpha", -0.3)
            self.assertRegex(text, r"device: \S.*\n.*-0.3 \* x is correct in all 100003 .*\n.*GB/s")

    def test_takes_suffixes_and_an_empty_buffer(self) -> None:
        self.assertIn("all 3072 elements", self.printed("-d", "host", "-n", "3K"))
        self.assertIn("all 0 elements", self.printed("-d", "host", "-n", 0))

    def test_names_a_bad_argument(self) -> None:
        for arguments in (["-n", "-1"], ["-n", "1x"], ["-n", "9" * 30], ["-a", "nan"], ["stray"]):
            self.refuses(arguments[-1], *arguments, status=MISUSED)
        self.refuses("abacus", "--device", "abacus")


class SaxpyMinimal(Example):
    name = "saxpy_minimal"

    def test_prints_the_result_on_each_device(self) -> None:
        for device in DEVICES:
            text = self.printed(env={**os.environ, "DEVBUF_DEVICE": device})
            self.assertEqual(text, "12 24 36 48\n")

    def test_is_the_program_in_the_readme(self) -> None:
        root = Path(__file__).resolve().parents[2]
        source = (root / "examples/saxpy_minimal.c").read_text()
        self.assertIn(source, (root / "README.md").read_text())


class Devices(Example):
    name = "devices"

    def test_lists_the_host_and_vulkan_devices(self) -> None:
        self.assertRegex(self.printed(), r"(?s)^host: .*\nvulkan:0: .*features: .*\nauto: \S")

    def test_picks_the_host_where_there_is_no_driver(self) -> None:
        lines = self.printed(env={**os.environ, **NO_DRIVER}).splitlines()
        self.assertIn("No Vulkan device", lines[-2])
        self.assertEqual(lines[-1], lines[0].replace("host:", "auto:", 1))


class CastFile(Example):
    name = "cast_file"
    types = ["--device", "host", "--from", "f32", "--to", "f16"]

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.input, self.output = self.folder / "in", self.folder / "out"
        generator = random.Random(1)
        self.singles = struct.pack("5003f", *(generator.uniform(-6e4, 6e4) for _ in range(5003)))
        self.halves = struct.pack("5003e", *struct.unpack("5003f", self.singles))
        self.input.write_bytes(self.singles)
        self.output.write_bytes(b"old")

    def assert_nothing_changed(self) -> None:
        files = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        self.assertEqual(files, {"in": self.singles, "out": b"old"})

    def test_narrows_and_widens_in_chunks_on_each_device(self) -> None:
        doubles = struct.pack("5003d", *struct.unpack("5003f", self.singles))
        for device in DEVICES:
            for to, expected in (("f16", self.halves), ("float64", doubles)):
                _, summary = self.call("-d", device, "-f", "f32", "-t", to, "--chunk", 1000,
                                       self.input, self.output)
                self.assertEqual(self.output.read_bytes(), expected)
                self.assertIn("5003 elements", summary)

    def test_keeps_the_shape_of_a_npy_file_on_each_device(self) -> None:
        self.input.write_bytes(npy(">i2", (2, 3), struct.pack(">6h", 1, 4, 2, 5, 3, -6), True))
        for device in DEVICES:
            output = self.folder / f"{device}.npy"
            _, summary = self.call("-d", device, "-t", "f32", "--chunk", 4, self.input, output)
            self.assertEqual(output.read_bytes(),
                             npy("<f4", (2, 3), struct.pack("6f", 1, 2, 3, 4, 5, -6)))
            self.assertIn("6 elements from i16", summary)

    def test_goes_between_raw_and_npy_in_a_pipeline(self) -> None:
        self.assertEqual(self.call(*self.types, "--npy", "-", "-", input=self.singles)[0],
                         npy("<f2", (5003,), self.halves))
        self.assertEqual(self.call(*self.types, "-", "-",
                                   input=npy("<f4", (5003,), self.singles))[0], self.halves)

    def test_streams_8_bit_floats_to_and_from_npy(self) -> None:
        wide = npy("<f4", (2,), struct.pack("2f", 448, -1))
        narrow = npy("float8_e4m3fn", (2,), b"\x7e\xb8")
        for to, given, expected in (("f8_e4m3", wide, narrow), ("f32", narrow, wide)):
            self.assertEqual(self.call("-d", "host", "-t", to, "-n", "-", "-", input=given)[0],
                             expected)

    def test_keeps_fortran_order_in_npy_and_writes_raw_in_c_order(self) -> None:
        columns = npy("|u1", (2, 3), bytes([1, 4, 2, 5, 3, 6]), True)
        self.assertEqual(self.call("-d", "host", "-t", "i8", "-n", "-", "-", input=columns)[0],
                         npy("|i1", (2, 3), bytes([1, 4, 2, 5, 3, 6]), True))
        self.assertEqual(self.call("-d", "host", "-t", "i8", "-", "-", input=columns)[0],
                         bytes([1, 2, 3, 4, 5, 6]))

    def test_starts_on_an_array_that_is_far_larger_than_memory(self) -> None:
        length = 1 << 40
        matrix = (2, length // 2)
        for start, shape in ((b"", (length,)), (npy("|u1", matrix, b""), matrix)):
            self.input.write_bytes(start + b"\x07")
            os.truncate(self.input, len(start) + length)  # a hole, which takes no room
            command = self.command("-d", "host", "-f", "u8", "-t", "i16", "--npy", self.input, "-")
            expected = npy("<i2", shape, struct.pack("2h", 7, 0))
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                assert process.stdout
                written = process.stdout.read(len(expected))
                process.terminate()
            self.assertEqual(written, expected)

    def test_refuses_a_npy_file_that_is_cut_short_or_of_another_type(self) -> None:
        self.refuses("truncated", *self.types, "-", self.output, input=npy("<f4", (2,), b"1234"))
        self.refuses("too long", *self.types, "-", self.output, input=npy("<f4", (), b"12345678"))
        self.refuses("holds i32", *self.types, "-", self.output, input=npy("<i4", (), b"1234"))
        self.refuses(".npz", "-t", "u8", "-", self.output, input=b"PK\x03\x04")
        self.refuses("--from", "-t", "u8", self.input, self.output, status=MISUSED)
        self.assert_nothing_changed()

    def test_chunks_may_be_shorter_than_what_tells_the_format(self) -> None:
        result = self.call("-d", "host", "-f", "u8", "-t", "i8", "-c", 4, "-", "-",
                           input=b"1234567")
        self.assertEqual(result[0], b"1234567")

    def test_an_empty_file_gives_an_empty_file(self) -> None:
        self.input.write_bytes(b"")
        self.call(*self.types, self.input, self.folder / "new")
        self.assertEqual((self.folder / "new").read_bytes(), b"")

    def test_works_in_a_pipeline(self) -> None:
        result = self.call(*self.types, "--quiet", "-", "-", input=self.singles)
        self.assertEqual(result, (self.halves, ""))

    def test_writes_through_a_link_and_keeps_the_mode(self) -> None:
        link = self.folder / "link"
        link.symlink_to(self.output)
        self.output.chmod(0o640)
        self.call(*self.types, self.input, link)
        self.assertEqual(self.output.read_bytes(), self.halves)
        self.assertEqual(self.output.stat().st_mode & 0o777, 0o640)

    def test_keeps_an_access_control_list(self) -> None:
        entries = [(0x01, 6, -1), (0x02, 6, 1234), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
        access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        try:
            os.setxattr(self.output, "system.posix_acl_access", access)
        except OSError:
            self.skipTest("this file system has no access control lists")
        self.call(*self.types, self.input, self.output)
        self.assertEqual(os.getxattr(self.output, "system.posix_acl_access"), access)

    def test_refuses_a_dangling_link_and_an_archive_as_output(self) -> None:
        link = self.output.with_name("dangling")
        link.symlink_to("nowhere")
        self.refuses("does not exist", *self.types, self.input, link)
        self.assertTrue(link.is_symlink())
        self.refuses(".npz", *self.types, self.input, self.output.with_name("out.npz"),
                     status=MISUSED)

    def test_shows_progress_only_on_a_terminal(self) -> None:
        self.assertNotIn("%", self.call(*self.types, self.input, self.output)[1])
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.call(*self.types, self.input, self.output, stderr=terminal)
        self.assertIn(b"100%", os.read(screen, 4096))
        self.refuses("terminal", *self.types, self.input, "-", stdout=terminal)

    def test_refuses_part_of_an_element(self) -> None:
        self.refuses("20012 bytes", "-f", "f64", "-t", "u8", self.input, self.output)
        self.refuses("20013 bytes", *self.types, "-c", 1000, "-", self.output,
                     input=self.singles + b"x")
        self.assert_nothing_changed()

    def test_refuses_to_write_over_its_input(self) -> None:
        self.refuses("also the input", *self.types, self.input, f"{self.folder}/./in")
        with self.input.open("ab") as appended:
            self.refuses("also the input", *self.types, self.input, "-", stdout=appended)
        self.assert_nothing_changed()

    def test_names_a_file_that_it_cannot_use(self) -> None:
        absent = self.folder / "absent/file"
        self.refuses(f"cannot read {absent}", *self.types, absent, self.output)
        self.refuses(f"cannot read {self.folder}", *self.types, self.folder, self.output)
        self.refuses(f"cannot write {absent}", *self.types, self.input, absent)
        self.refuses(f"cannot write {self.folder}", *self.types, self.input, self.folder)
        self.assert_nothing_changed()

    def test_a_failed_write_keeps_the_old_file(self) -> None:
        self.refuses("cannot write", *self.types, self.input, self.output,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
        self.assert_nothing_changed()

    def test_being_stopped_keeps_the_old_file(self) -> None:
        command = self.command(*self.types, "--chunk", 1000, "-", self.output)
        with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as process:
            assert process.stdin
            process.stdin.write(self.singles)
            while process.poll() is None and not any(
                    path.stat().st_size for path in self.folder.glob("partial-*")):
                time.sleep(0.01)
            process.terminate()
            process.stdin.close()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assert_nothing_changed()

    def test_names_a_bad_argument(self) -> None:
        self.refuses("f24", "-f", "f24", "-t", "u8", "a", "b", status=MISUSED)
        self.refuses("--to", "-f", "u8", "a", "b", status=MISUSED)
        self.refuses("two files", *self.types, "a", status=MISUSED)
        self.refuses("--chunk", *self.types, "--chunk", 0, "a", "b", status=MISUSED)


if __name__ == "__main__":
    unittest.main()
