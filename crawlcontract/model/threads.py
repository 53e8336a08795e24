"""Which threads stand in the way of a fork."""

import threading

IDLE_THREAD = "crawlcontract-idle"  # the name of one that holds no lock which a parser process could need


def has_busy_threads() -> bool:
    return any(
        one is not threading.current_thread() and one.name != IDLE_THREAD for one in threading.enumerate()
    )
