"""Tells when a page in the browser has settled. An animation, a poll or an open stream does not hold it."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_STILL_SECONDS = 0.25
_STILL_SECONDS_IF_MOVING = 1.5  # some pages always have a timer or an animation running
_STILL_SECONDS_IF_UNREADY = 2
_REPEATS_OF_A_POLL = 5


class Activity(NamedTuple):
    """What tab.js reports."""

    still_seconds: float  # since its links, title, canonical or directives changed
    is_moving: bool  # something else changes, or a short timer is running
    has_long_timer: bool
    is_loaded: bool
    is_bare: bool  # it has no link, heading or control yet
    has_few_words: bool


class _Requests:
    def __init__(self, patience: float = math.inf) -> None:
        """A request that stays open for longer than `patience` is taken for a stream, and breaks no quiet."""
        self._patience = patience
        self.open_since: list[float] = []
        self._last_answer = time.monotonic()

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self.open_since.append(start := time.monotonic())
        try:
            yield
        finally:
            self.open_since.remove(start)
            self._last_answer = time.monotonic()

    @property
    def quiet_seconds(self) -> float:
        now = time.monotonic()
        is_waiting = any(now - start < self._patience for start in self.open_since)
        return 0 if is_waiting else now - self._last_answer


class Settling:
    def __init__(self, timeout: float) -> None:
        self._patience = timeout / 2  # for what may be slow, or may never end
        self._scripts, self._others, self._polls = _Requests(), _Requests(self._patience), _Requests()
        self._answered = Counter[str]()

    @contextmanager
    def request(self, url: str, is_script: bool) -> Iterator[None]:
        address = url.partition("?")[0]
        is_poll = self._answered[address] >= _REPEATS_OF_A_POLL
        with (self._polls if is_poll else self._scripts if is_script else self._others).one_more():
            yield
        self._answered[address] += 1

    @property
    def is_loading(self) -> bool:
        """While it is, the page need not be asked."""
        since_script = self._scripts.quiet_seconds
        is_fetching = self._others.quiet_seconds < _STILL_SECONDS
        return since_script < _STILL_SECONDS or (is_fetching and since_script < self._patience)

    def is_over(self, page: Activity) -> bool:
        if page.is_bare and self._others.open_since:
            return False
        quiet = min(page.still_seconds, self._scripts.quiet_seconds)
        if quiet < self._patience:
            if page.has_few_words and (page.has_long_timer or self._polls.quiet_seconds < _STILL_SECONDS):
                return False
            quiet = min(quiet, self._others.quiet_seconds)
        if page.is_bare or not page.is_loaded:
            return quiet >= _STILL_SECONDS_IF_UNREADY
        return quiet >= (_STILL_SECONDS_IF_MOVING if page.is_moving else _STILL_SECONDS)
