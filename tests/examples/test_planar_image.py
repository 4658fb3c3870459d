"""Runs the planar_image example on small images, and checks each sample that it writes."""

import random
import struct
import unittest

import test_examples
from test_examples import DEVICES, MISUSED

WIDTH, HEIGHT = 37, 21
# The first sample is a line break, which is not part of the header.
PIXELS = b"\n" + random.Random(1).randbytes(WIDTH * HEIGHT * 3 - 1)
IMAGE = b"P6\n# a comment\n%d %d\n255\n" % (WIDTH, HEIGHT) + PIXELS


def planes(width: int, height: int, left: int, top: int) -> bytes:
    return b"".join(struct.pack("=e", PIXELS[(y * WIDTH + x) * 3 + channel])
                    for channel in range(3)
                    for y in range(top, top + height)
                    for x in range(left, left + width))


class PlanarImage(test_examples.Example):
    name = "planar_image"

    def test_writes_the_planes_of_a_crop_or_of_the_whole_on_each_device(self) -> None:
        for device in DEVICES:
            cropped, _ = self.call("-d", device, "--crop", "30x11+5+2", "-", "-", input=IMAGE)
            self.assertEqual(cropped, planes(30, 11, 5, 2))
            whole, _ = self.call("-d", device, "-", "-", input=IMAGE)
            self.assertEqual(whole, planes(WIDTH, HEIGHT, 0, 0))

    def test_refuses_a_crop_that_is_malformed_or_leaves_the_image(self) -> None:
        for crop in ("30x11", "3x3+-1+0", "3x3+0+0+", "9" * 30 + "x1+0+0"):
            self.refuses(crop, "--crop", crop, "-", "-", status=MISUSED, input=IMAGE)
        self.refuses(f"{WIDTH}x{HEIGHT}", "-d", "host", "-c", "30x1+8+0", "-", "-", input=IMAGE)

    def test_refuses_to_write_raw_planes_under_the_name_of_a_npy_file(self) -> None:
        self.refuses("raw f16", "-", "planes.npy", status=MISUSED, input=IMAGE)

    def test_says_what_is_wrong_with_an_image(self) -> None:
        for words, image in (("P6", b"P3\n1 1\n255\n0 0 0\n"), ("header", b"P6\n1 x\n255\n"),
                             ("8 bits", b"P6 1 1 65535\n123456"), ("ends after", IMAGE[:-1])):
            self.refuses(words, "-d", "host", "-", "-", input=image)


if __name__ == "__main__":
    unittest.main()
