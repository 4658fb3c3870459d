"""Installs the build in $BUILD_DIR, moves the installed tree, and uses it as a user would."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = ROOT / "examples/saxpy_minimal.c"
RESULT = "12 24 36 48\n"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


def run(*command: object, **variables: object) -> str:
    environment = {**os.environ, "LC_ALL": "C", **{k: str(v) for k, v in variables.items()}}
    done = subprocess.run([str(part) for part in command], env=environment, text=True,
                          capture_output=True)
    if done.returncode:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Package(unittest.TestCase):
    work: Path
    prefix: Path
    lib: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.work = Path(folder.name)
        cls.prefix = cls.work / "moved"
        cls.lib = cls.prefix / os.environ["LIB_DIR"]
        run(os.environ["CMAKE"], "--install", os.environ["BUILD_DIR"], "--prefix", cls.work / "old")
        (cls.work / "old").rename(cls.prefix)

    def pkg_config(self, *options: str) -> str:
        return run("pkg-config", *options, "devbuf", PKG_CONFIG_PATH=self.lib / "pkgconfig")

    def compile(self, source: Path, *command: str) -> Path:
        program = self.work / "program"
        flags = shlex.split(self.pkg_config("--cflags", "--libs"))
        run(*command, *WARNINGS, source, "-o", program, *flags, f"-Wl,-rpath,{self.lib}")
        return program

    def test_a_c_program_builds_through_pkg_config(self) -> None:
        self.assertEqual(self.pkg_config("--modversion").strip(), os.environ["VERSION"])
        program = self.compile(PROGRAM, os.environ["CC"], "-std=c11")
        self.assertEqual(run(program, DEVBUF_DEVICE="vulkan"), RESULT)

    def test_a_program_runs_with_no_vulkan_driver(self) -> None:
        program = self.compile(PROGRAM, os.environ["CC"])
        printed = run(program, DEVBUF_DEVICE="auto", VK_ICD_FILENAMES=os.devnull,
                      VK_DRIVER_FILES=os.devnull)
        self.assertEqual(printed, RESULT)

    def test_a_cxx_program_builds_through_pkg_config(self) -> None:
        source = self.work / "version.cpp"
        source.write_text("#include <buf.h>\nint main() {"
                          'printf("%s %s", DEVBUF_VERSION_STRING, devbuf_version()); }')
        program = self.compile(source, os.environ.get("CXX", "c++"), "-std=c++17")
        self.assertEqual(run(program).split(), [os.environ["VERSION"]] * 2)

    def test_each_header_compiles_alone(self) -> None:
        headers = sorted((self.prefix / "include").rglob("*.h"))
        self.assertEqual(len(headers), len(list((ROOT / "include").rglob("*.h"))))
        source = self.work / "alone.c"
        for header in headers:
            source.write_text(f'#include "{header}"\nextern int something;\n')
            run(os.environ["CC"], "-std=c11", *WARNINGS, "-fsyntax-only", source)

    def test_a_program_builds_through_find_package(self) -> None:
        build = self.work / "found"
        run(os.environ["CMAKE"], "-S", HERE / "consumer", "-B", build,
            f"-Ddevbuf_DIR={self.lib}/cmake/devbuf")
        run(os.environ["CMAKE"], "--build", build)
        self.assertEqual(run(build / "consumer"), RESULT)

    def test_a_subproject_brings_no_tests_or_examples(self) -> None:
        build = self.work / "nested"
        run(os.environ["CMAKE"], "-S", HERE / "consumer", "-B", build, f"-DDEVBUF_SOURCE={ROOT}",
            "-DBUILD_TESTING=ON")
        folders = {path.name for path in (build / "devbuf").iterdir()}
        self.assertEqual(folders & {"src", "tests", "examples"}, {"src"})

    def test_a_build_without_tests_does_not_look_for_cmocka(self) -> None:
        build = self.work / "untested"
        run(os.environ["CMAKE"], "-S", ROOT, "-B", build, "-DBUILD_TESTING=OFF")
        self.assertNotRegex((build / "CMakeCache.txt").read_text(), r"(?im)^\w*cmocka")

    def test_exactly_the_declared_calls_are_exported(self) -> None:
        headers = "".join(path.read_text() for path in (self.prefix / "include").rglob("*.h"))
        declared = set(re.findall(r"^DEVBUF_API [^(]*?\b(devbuf_\w+)\(", headers, re.MULTILINE))
        symbols = run("nm", "-D", "--defined-only", "--portability", self.lib / "libdevbuf.so")
        exported = {line.split()[0] for line in symbols.splitlines()} - {"DEVBUF_0"}
        self.assertEqual(exported, {f"{name}@@DEVBUF_0" for name in declared})

    def test_the_library_has_a_soname_and_needs_only_the_c_library(self) -> None:
        dynamic = run("readelf", "--dynamic", self.lib / "libdevbuf.so")
        self.assertIn("soname: [libdevbuf.so.0]", dynamic)
        self.assertIn("NODELETE", dynamic)
        self.assertNotRegex(dynamic, "RPATH|RUNPATH")
        # Older versions of glibc come in more pieces.
        for needed in re.findall(r"Shared library: \[(.*)\]", dynamic):
            self.assertRegex(needed, r"^(libc|libm|libdl|libpthread)\.so|^ld-linux")


if __name__ == "__main__":
    unittest.main()
