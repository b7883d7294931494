"""Sends what a run prints and draws to the page, in order, and within limits."""

import io
from contextvars import ContextVar
from time import monotonic
from typing import Any

from bhaj import bridge

MAX_CHARACTERS = 200_000
MAX_LINES = 5_000
MAX_FIGURES = 30
TAIL_CHARACTERS = 1_000
MAX_PROMPT_FLUSHES = 6_000
PAUSE_SECONDS = 0.05

current_output: ContextVar["Output"] = ContextVar("output")


class Output:
    """A busy worker has no timers, so each line leaves at once; the limits keep the count low."""

    def __init__(self, *, compact_figures: bool = False) -> None:
        self.compact_figures = compact_figures
        self.figures = 0
        self.muted = False
        self._notes: dict[str, dict[str, object]] = {}
        self._kind = "stdout"
        self._pending: list[str] = []
        self._characters = 0
        self._lines = 0
        self._flushes = 0
        self._flushed_at = float("-inf")
        self._tail: str | None = None  # the end of what came after the limit

    def write(self, kind: str, text: str) -> None:
        if self.muted or not text:
            return
        if self._tail is not None:
            self._tail = (self._tail + text[-TAIL_CHARACTERS:])[-TAIL_CHARACTERS:]
            return
        if kind != self._kind:
            self._send_pending()
            self._kind = kind
        kept = self._within_limits(text)
        self._pending.append(kept)
        if len(kept) < len(text):
            self._tail = text[max(len(kept), len(text) - TAIL_CHARACTERS) :]
            self.send({"kind": "cut"})
        elif "\n" in kept or monotonic() - self._flushed_at > PAUSE_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self._flushes < MAX_PROMPT_FLUSHES or monotonic() - self._flushed_at > PAUSE_SECONDS:
            self._send_pending()

    def send(self, event: dict[str, object]) -> None:
        """Send an event that is not text, after all the text before it."""
        if not self.muted:
            self._send_pending()
            bridge.emit(event)

    def ask(self, prompt: str) -> str | None:
        self._send_pending()
        return None if self.muted else bridge.ask(prompt[:TAIL_CHARACTERS])

    def note(self, key: str, **values: object) -> None:
        """Tell the reader something after the run, once."""
        self._notes[key] = values

    def finish(self) -> None:
        """Send what is left. The last lines of a flood are often its result, so they are shown."""
        if self._tail:
            whole_lines = self._tail.partition("\n")[2]
            is_partial = len(self._tail) == TAIL_CHARACTERS and whole_lines
            self._pending.append(whole_lines if is_partial else self._tail)
        self._send_pending()
        self.muted = True

    def notes(self) -> list[str]:
        if not self._notes:
            return []
        from bhaj.messages import text

        return [text(f"note.{key}", **values) for key, values in self._notes.items()]

    def _within_limits(self, text: str) -> str:
        kept = text[: MAX_CHARACTERS - self._characters]
        room = MAX_LINES - self._lines
        if kept.count("\n") >= room:
            kept = kept.removesuffix(kept.split("\n", room)[-1])
        self._characters += len(kept)
        self._lines += kept.count("\n")
        return kept

    def _send_pending(self) -> None:
        text = "".join(self._pending)
        self._pending.clear()
        if text:
            bridge.emit({"kind": self._kind, "text": text})
            self._flushes += 1
            self._flushed_at = monotonic()


class Writer(io.TextIOBase):
    """sys.stdout or sys.stderr. A logger may keep one, so it writes to the run under way."""

    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self._kind = kind

    @property
    def buffer(self) -> "ByteWriter":
        return ByteWriter(self)

    def reconfigure(self, **_: object) -> None:
        """Scripts call this so that a Windows console takes Bangla. The page takes any text."""

    def writable(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if output := current_output.get(None):
            output.write(self._kind, text)
        return len(text)

    def flush(self) -> None:
        if output := current_output.get(None):
            output.flush()


class ByteWriter(io.BufferedIOBase):
    """sys.stdout.buffer, for scripts that wrap it in a stream of their own."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        self._writer.write(str(data, "utf-8", "replace"))
        return len(data)


class Keyboard(io.TextIOBase):
    """sys.stdin and input() during a run: they ask in the page."""

    def __init__(self, output: Output) -> None:
        self._output = output

    def input(self, prompt: object = "", /) -> str:
        answer = self._output.ask(str(prompt))
        if answer is None:
            raise EOFError("input() cannot wait for an answer here")
        self._output.write("stdout", f"{prompt}{answer}\n")
        return answer

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    read = readline  # type: ignore[assignment]
