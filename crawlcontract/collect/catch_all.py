"""Recognises the page that a server sends for any made-up path."""

from crawlcontract import urls
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.parser import Job, parse
from crawlcontract.extract.html import Extractor
from crawlcontract.extract.records import Document

_VARYING_BYTES = 200  # how much a nonce or a time stamp may change a body's length


class CatchAll:
    def __init__(self, probe: Answer, extractor: Extractor) -> None:
        self._extractor = extractor
        self._pieces = probe.body.split(_path(probe))  # it may repeat the path that was asked for

    def gave(self, answer: Answer) -> bool:
        expected = _path(answer).join(self._pieces)
        if answer.body == expected:
            return True
        if not answer.is_html or abs(len(answer.body) - len(expected)) > _VARYING_BYTES:
            return False
        facts = self._facts(answer.body, answer)
        return facts is not None and facts == self._facts(expected, answer)

    def _facts(self, body: bytes, answer: Answer) -> Document | None:
        document = parse(self._extractor, Job(body, answer.url, answer.content_type))
        if isinstance(document, str):
            return None
        document.summary = document.summary._replace(body_hash="")
        return document


def _path(answer: Answer) -> bytes:
    return urls.split_origin(answer.url)[1].encode()
