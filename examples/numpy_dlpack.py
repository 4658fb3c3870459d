#!/usr/bin/env python3
"""Hands a NumPy array to libdevbuf through DLPack, with no copy, casts it on a device, and takes
the result back in the same way. It needs NumPy 1.23 or later, and nothing but ctypes besides."""

import argparse
import ctypes
import sys
from ctypes import byref, c_char_p, c_void_p, py_object
from typing import Any, Tuple

import numpy

# DLPack travels in a capsule, whose name tells the form. Renaming it takes over the tensor.
LEGACY, VERSIONED = b"dltensor", b"dltensor_versioned"
USED = {name: b"used_" + name for name in (LEGACY, VERSIONED)}
SUFFIX = {LEGACY: "_legacy", VERSIONED: ""}
DLPACK_CPU = 1


def python_function(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)((name, ctypes.pythonapi))


capsule_new = python_function("PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
capsule_name = python_function("PyCapsule_GetName", c_char_p, py_object)
capsule_pointer = python_function("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
capsule_rename = python_function("PyCapsule_SetName", ctypes.c_int, py_object, c_char_p)


class Devbuf:
    """The library. Handles are c_void_p."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.devbuf_last_error.restype = c_char_p

    def call(self, name: str, *arguments: Any) -> None:
        if self.library["devbuf_" + name](*arguments) != 0:
            raise RuntimeError(self.library.devbuf_last_error().decode(errors="replace"))

    def make(self, name: str, *arguments: Any) -> c_void_p:
        """Calls a function whose last argument receives its result."""
        result = c_void_p()
        self.call(name, *arguments, byref(result))
        return result

    def release(self, *buffers: c_void_p) -> None:
        for buffer in buffers:
            self.library.devbuf_release(buffer)

    def from_array(self, array: Any) -> c_void_p:
        """A buffer over the array's own memory, which it keeps alive."""
        try:
            capsule = array.__dlpack__(max_version=(1, 0))
        except TypeError:  # a producer from before DLPack 1.0
            capsule = array.__dlpack__()
        name = capsule_name(capsule)
        tensor = c_void_p(capsule_pointer(capsule, name))
        capsule_rename(capsule, USED[name])  # first, since even a failed import consumes it
        return self.make("from_dlpack" + SUFFIX[name], tensor)

    def to_array(self, buffer: c_void_p, from_dlpack: Any = numpy.from_dlpack) -> Any:
        """An array over the buffer's own memory, which it keeps alive."""
        export = Export(self, buffer)
        try:
            return from_dlpack(export)
        finally:
            export.take_back()


class Export:
    """The object that from_dlpack asks for a tensor, once."""

    def __init__(self, devbuf: Devbuf, buffer: c_void_p) -> None:
        self.devbuf, self.buffer, self.capsule = devbuf, buffer, None

    def __dlpack_device__(self) -> Tuple[int, int]:
        return DLPACK_CPU, 0

    def __dlpack__(self, max_version: Any = None, **_: Any) -> Any:
        self.name = VERSIONED if max_version and max_version[0] >= 1 else LEGACY
        self.tensor = self.devbuf.make("to_dlpack" + SUFFIX[self.name], self.buffer)
        self.capsule = capsule_new(self.tensor, self.name, None)
        return self.capsule

    def take_back(self) -> None:
        """Ends the export if the consumer refused it: an import's release runs the deleter."""
        if self.capsule is not None and capsule_name(self.capsule) == self.name:
            self.devbuf.release(self.devbuf.make("from_dlpack" + SUFFIX[self.name], self.tensor))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="libdevbuf.so", metavar="PATH",
                        help="such as build/release/lib/libdevbuf.so (default: the installed one)")
    parser.add_argument("-d", "--device", default="auto", metavar="NAME",
                        help="host, gpu, vulkan, vulkan:N or auto (the default)")
    arguments = parser.parse_args()
    devbuf = Devbuf(arguments.library)
    device = devbuf.make("device_open", arguments.device.encode(), None)
    host = devbuf.make("device_open", b"host", None)
    f16 = ctypes.c_int()
    devbuf.call("type_parse", b"f16", byref(f16))

    array = (numpy.arange(12, dtype="float32") / 3).reshape(3, 4).T  # any strides will do
    borrowed = devbuf.from_array(array)
    result = devbuf.make("to_device", borrowed, device)
    devbuf.call("move", result, host, f16)
    halves = devbuf.to_array(result)
    devbuf.release(borrowed, result)
    devbuf.library.devbuf_device_release(device)

    is_right = numpy.array_equal(halves, array.astype("float16"))
    print(halves)
    print(f"The cast to {halves.dtype} {'equals' if is_right else 'DIFFERS FROM'} NumPy's own.")
    return 0 if is_right else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError) as error:
        sys.exit(f"numpy_dlpack: {error}")
