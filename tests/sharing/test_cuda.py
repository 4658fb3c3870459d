"""Trades memory with PyTorch and CuPy on an NVIDIA GPU. The library is $DEVBUF_LIBRARY."""

import ctypes
import os
import sys
import time
import unittest
from ctypes import byref, c_int64, c_size_t, c_void_p
from typing import Any

try:
    import cupy
    import torch
    from numpy_dlpack import USED, VERSIONED, Devbuf, capsule_new, capsule_pointer, capsule_rename
except ImportError as error:
    print(error)
    sys.exit(77)

I32, ADD, DLPACK_CUDA = 8, 101, 2
devbuf = Devbuf(os.environ["DEVBUF_LIBRARY"])
device = devbuf.make("device_open", b"gpu", None)


class Scalar(ctypes.Structure):
    _fields_ = [("type", c_int64), ("value", c_int64 * 2)]


def scalar(value: int) -> Any:
    return byref(Scalar(I32, (value, 0)))


class Shareable:
    """A buffer of i32, as a producer of DLPack."""

    def __init__(self, length: int, value: int) -> None:
        self.handle = devbuf.make("new_shareable", device, I32, c_size_t(1), byref(c_int64(length)))
        devbuf.call("fill", self.handle, scalar(value))

    def __dlpack_device__(self) -> Any:
        return DLPACK_CUDA, 0

    def __dlpack__(self, stream: Any = None, **wishes: Any) -> Any:
        devbuf.call("hand_to_cuda", self.handle, c_void_p(max(stream or 0, 0)), None)
        return capsule_new(devbuf.make("to_dlpack", self.handle), VERSIONED, None)


def read(buffer: c_void_p, length: int) -> Any:
    values = torch.empty(length, dtype=torch.int32)
    devbuf.call("read", buffer, I32, c_void_p(values.data_ptr()), c_size_t(length))
    return values


class Cuda(unittest.TestCase):
    def take_turns(self, stream: Any) -> None:
        rounds, length = 1000, 1 << 20
        ours = Shareable(length, 0)
        with torch.cuda.stream(stream):
            theirs = torch.from_dlpack(ours)
            handle, start = c_void_p(stream.cuda_stream), time.perf_counter()
            for _ in range(rounds):
                theirs.add_(1)
                devbuf.call("take_from_cuda", ours.handle, handle)
                devbuf.call("binary_scalar_into", ours.handle, ADD, ours.handle, scalar(1))
                devbuf.call("hand_to_cuda", ours.handle, handle, None)
            self.assertEqual(theirs.unique().tolist(), [2 * rounds])
        print(f"a round takes {(time.perf_counter() - start) / rounds * 1e6:.0f} us")
        self.assertEqual(read(ours.handle, length).unique().tolist(), [2 * rounds])
        devbuf.release(ours.handle)

    def test_the_library_and_pytorch_take_turns_with_no_wait_on_the_host(self) -> None:
        self.take_turns(torch.cuda.default_stream())
        self.take_turns(torch.cuda.Stream())

    def test_pytorch_and_cupy_see_the_same_bytes_and_keep_them_alive(self) -> None:
        ours = Shareable(5, 3)
        tensor, array = torch.from_dlpack(ours), cupy.from_dlpack(ours)
        self.assertEqual(tensor.data_ptr(), array.data.ptr)
        array += 4
        del array  # which hands the bytes back
        self.assertEqual(read(ours.handle, 5).tolist(), [7] * 5)
        devbuf.release(ours.handle)
        self.assertEqual(tensor.tolist(), [7] * 5)

    def test_a_tensor_comes_in_on_the_device_whatever_its_strides(self) -> None:
        tensor = torch.arange(60, dtype=torch.int32, device="cuda").view(6, 10)[1:, ::3].T
        capsule = tensor.__dlpack__(max_version=(1, 0))
        pointer = c_void_p(capsule_pointer(capsule, VERSIONED))
        capsule_rename(capsule, USED[VERSIONED])
        ours = devbuf.make("from_dlpack_to", pointer, device, None)
        self.assertEqual(read(ours, tensor.numel()).tolist(), tensor.flatten().tolist())
        devbuf.release(ours)

    def test_memory_of_the_host_is_refused(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "not memory of"):
            devbuf.make("copy_from_cuda", device, I32, byref(c_int64(1)), c_size_t(0), None, None,
                        None)


if __name__ == "__main__":
    unittest.main()
