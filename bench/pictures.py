"""Reading, writing and reducing pictures with Python's standard library."""

import struct
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    rgba: bytearray


def predict(kind: int, left: int, above: int, corner: int) -> int:
    """The five row filters of the PNG specification."""
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    to_left, to_above, to_corner = abs(above - corner), abs(left - corner), abs(left + above - 2 * corner)
    return left if to_left <= min(to_above, to_corner) else above if to_above <= to_corner else corner


def read_png(path: Path) -> Picture:
    """Decodes an 8-bit RGB or RGBA PNG that is not interlaced."""
    data = path.read_bytes()
    width, height, depth, color_type, interlace = struct.unpack_from(">IIBBxxB", data, 16)
    if depth != 8 or color_type not in (2, 6) or interlace:
        sys.exit(f"{path}: not a plain 8-bit RGB or RGBA PNG")
    packed = bytearray()
    offset = 8
    while offset < len(data):
        size, name = struct.unpack_from(">I4s", data, offset)
        if name == b"IDAT":
            packed += data[offset + 8 : offset + 8 + size]
        offset += size + 12
    raw = zlib.decompress(packed)
    step = 3 if color_type == 2 else 4
    stride = 1 + step * width
    pixels = bytearray()
    above = bytearray(step * (width + 1))  # Each row starts with one pixel of padding.
    for start in range(0, stride * height, stride):
        row = bytearray(step) + raw[start + 1 : start + stride]
        if raw[start] != 0:
            for i in range(step, len(row)):
                row[i] = (row[i] + predict(raw[start], row[i - step], above[i], above[i - step])) & 255
        pixels += row[step:]
        above = row
    rgba = bytearray(b"\xff") * (4 * width * height)
    for channel in range(step):
        rgba[channel::4] = pixels[channel::step]
    return Picture(width, height, rgba)


def write_png(path: Path, picture: Picture) -> None:
    stride = 4 * picture.width
    rows = b"".join(b"\0" + picture.rgba[start : start + stride] for start in range(0, len(picture.rgba), stride))
    header = struct.pack(">IIBBxxx", picture.width, picture.height, 8, 6)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def read_tga(path: Path) -> Picture:
    """Reads what Sandtable writes: uncompressed BGRA, top row first. It is far quicker to decode than a PNG."""
    data = path.read_bytes()
    width, height = struct.unpack_from("<HH", data, 12)
    rgba = bytearray(data[18 : 18 + 4 * width * height])
    rgba[0::4], rgba[2::4] = rgba[2::4], rgba[0::4]
    return Picture(width, height, rgba)


def reduce(picture: Picture, factor: int) -> Picture:
    """Averages the bytes of each square of pixels."""
    width, height = picture.width // factor, picture.height // factor
    rgba = bytearray(4 * width * height)
    stride, area = 4 * picture.width, factor * factor
    for y in range(height):
        rows = [picture.rgba[row * stride : (row + 1) * stride] for row in range(y * factor, (y + 1) * factor)]
        for channel in range(4):
            samples = [row[4 * x + channel :: 4 * factor] for row in rows for x in range(factor)]
            means = bytes((sum(square) + area // 2) // area for square in zip(*samples, strict=True))
            rgba[4 * width * y + channel : 4 * width * (y + 1) : 4] = means
    return Picture(width, height, rgba)
