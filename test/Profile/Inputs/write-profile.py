"""Writes a profile in pprof's format. A line of input is a count, then frames as NAME:START:LINE, innermost first."""

import gzip
import sys


def number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + number(value // 128)


def field(tag: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return number(tag * 8) + number(value)
    return number(tag * 8 + 2) + number(len(value)) + value


def main() -> None:
    strings = ["", sys.argv[1]]
    message = field(1, field(1, 1))
    for line in filter(str.strip, sys.stdin):
        count, *frames = line.split()
        sample = field(2, int(count))
        for frame in frames:
            name, start, row = frame.split(":")
            key = len(strings)
            strings.append(name)
            message += field(5, field(1, key) + field(2, key) + field(5, int(start)))
            message += field(4, field(1, key) + field(4, field(1, key) + field(2, int(row))))
            sample += field(1, key)
        message += field(2, sample)
    sys.stdout.buffer.write(gzip.compress(message + b"".join(field(6, text.encode()) for text in strings), mtime=0))


if __name__ == "__main__":
    main()
