"""A program on a real pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command, size=(140, 40)):
        self._screen, self._unread = pyte.Screen(*size), b""
        self._parser = pyte.ByteStream(self._screen)
        self._end, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._end)

    def drain(self, first=2.0, quiet=0.05):
        """Read until the output pauses, and give the time of its last byte. Parsing is left for later."""
        last = None
        while select.select([self._end], [], [], quiet if last else first)[0]:
            self._unread += os.read(self._end, 1 << 20)
            last = time.perf_counter()
        return last

    def shows(self, text):
        self._parser.feed(self._unread)
        self._unread = b""
        return any(text in line for line in self._screen.display)

    def seconds_to_settle(self, text):
        """Until the screen first looks as it will stay. Textual then sends the same frame again, which nobody sees."""
        bursts = []
        while last := self.drain(0.2 if text.encode() in b"".join(output for _, output in bursts) else 60, quiet=0.002):
            bursts.append((last, self._unread))
            self._unread = b""
        looks = [self._look_after(output) for _, output in bursts]
        assert self.shows(text)
        return bursts[looks.index(looks[-1])][0] - self.started

    def _look_after(self, output):
        self._parser.feed(output)
        return [[self._screen.buffer[y][x] for x in range(self._screen.columns)] for y in range(self._screen.lines)]

    def seconds_until(self, text, limit=120):
        while time.perf_counter() < self.started + limit:
            if (last := self.drain(quiet=0.015)) and self.shows(text):
                return last - self.started
        raise TimeoutError("\n".join([f"{text!r} never showed:", *self._screen.display]))

    def seconds_to_repaint(self, keys, quiet=0.05, patience=2.0):
        sent = time.perf_counter()
        os.write(self._end, keys.encode())
        last = self.drain(patience, quiet)
        assert last, f"{keys!r} changed nothing"
        return last - sent

    def peak_megabytes(self):
        with open(f"/proc/{self.process.pid}/status", encoding="ascii") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
