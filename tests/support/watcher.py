"""Polls a rig or a simulator as the table screen does, on the panel's own clock, while a player plays."""

import os
from contextlib import suppress

from pyramid_host._link.follow import POLL_S, SILENCE_S, Copy, follow_words, move_words, read_news
from pyramid_host._link.frames import parse_reply, request_line
from tests.support.rig import UnixRig

_STEP_MS = 20


class Watcher:
    """From now on the panel's `wait` is spent polling. Other users of its port still get every byte."""

    def __init__(self, panel, poll_ms=POLL_S * 1000):
        if isinstance(panel, UnixRig):
            _add_serial_port(panel)
        self.mark = None  # of the latest answer
        self.copy = None  # kept in step, once it is given a beginning
        self.answers = self.longest_reply = 0
        self._panel, self._poll_ms = panel, poll_ms
        self._wait, self._read = panel.wait, panel.serial_read
        panel.wait, panel.serial_read = self._polling_wait, self._read_for_others
        self._unparsed = self._for_others = b""
        self._replies = {}
        self._tag = 0x10000  # above a Connection's
        self._due_us = 0
        self._writing = False

    def stop(self):
        self._panel.wait, self._panel.serial_read = self._wait, self._read

    def begin_at(self, journal):
        self.copy = Copy.of(journal)

    def move(self, move):
        """Returns the status. It first lets any tumble land."""
        while self.ask(follow_words(None)).status == "busy":
            self._panel.wait(_STEP_MS)
        return self.ask(move_words(self.mark, move)).status

    def ask(self, words):
        tag = self._send(words)
        for _ in range(500):
            self._wait(_STEP_MS)
            self._take_replies()
            if tag in self._replies:
                return self._replies[tag]
        raise AssertionError(f"no answer to {words}")

    def _polling_wait(self, duration_ms):
        if self._writing:
            return self._wait(duration_ms)
        end_us = self._panel.now_us + round(duration_ms * 1000)
        while self._panel.now_us < end_us:
            if self._panel.now_us >= self._due_us:
                self._send(follow_words(self.copy))
            left_ms = max(end_us - self._panel.now_us, 0) / 1000
            self._wait(min(left_ms, max(_STEP_MS, self._poll_ms / 2)))
            self._take_replies()

    def _send(self, words):
        self._tag += 1
        self._asked = words
        self._due_us = self._panel.now_us + SILENCE_S * 1e6
        self._writing = True
        self._panel.serial_write(request_line(b"%x" % self._tag, words))
        self._writing = False
        return b"%x" % self._tag

    def _take_replies(self):
        data = self._read()
        self._for_others += data
        *lines, self._unparsed = (self._unparsed + data).split(b"\n")
        for line in lines:
            if (reply := parse_reply(line)) and reply.tag == b"%x" % self._tag:
                self._replies = {reply.tag: reply}
                self._due_us = self._panel.now_us + self._poll_ms * 1000
                self.answers += 1
                self.longest_reply = max(self.longest_reply, len(line) + 1)
                if reply.status == "ok" and self._asked.startswith("follow"):
                    self.mark, entries, self.quiet_s, self.panel = read_news(reply.payload)
                    self.copy = self.copy and self.copy.extended(entries)

    def _read_for_others(self):
        self._take_replies()
        data, self._for_others = self._for_others, b""
        return data


def _add_serial_port(rig):
    port = rig._host_end
    os.set_blocking(port, False)

    def read():
        with suppress(BlockingIOError):
            return os.read(port, 4096)
        return b""

    rig.serial_open, rig.serial_read, rig.serial_write = lambda: None, read, lambda data: os.write(port, data)
