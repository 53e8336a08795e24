"""What an entry page says about the scan's credentials."""

import re

from crawlcontract.model import urls
from crawlcontract.model.exchange import Response, bytes_of
from crawlcontract.read.reader import Job, Reader, Unreadable

_PASSWORD_FIELD = re.compile(rb"type=.?password", re.I)


def looks_like_login(response: Response) -> bool:
    path = urls.split_origin(response.url.partition("?")[0])[1]
    return bool(re.search(urls.LOGIN_PATH, path) or _PASSWORD_FIELD.search(bytes_of(response.body)))


def is_signed_out(before: Response, now: Response, reader: Reader) -> bool:
    """Whether the entry has turned into a refusal. A private wiki sends that with 200, and `noindex`."""
    if not now.is_html:
        return now.status in (401, 403)
    was, is_now = reader.read(Job.of(before)), reader.read(Job.of(now))
    if (
        isinstance(was, Unreadable)
        or isinstance(is_now, Unreadable)
        or was.summary.title == is_now.summary.title
    ):
        return False
    gained = {one.directive for one in is_now.directives} - {one.directive for one in was.directives}
    return "noindex" in gained or is_now.summary.has_password > was.summary.has_password
