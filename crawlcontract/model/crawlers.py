"""The search and AI crawlers that crawlcontract knows. The relation `known_crawlers` shows them.

Source: each owner's documentation, as github.com/ai-robots-txt/ai.robots.txt listed them in August 2026.
The three Googlebot-* crawlers are not from that list.
"""

import re
from typing import NamedTuple


class Crawler(NamedTuple):
    agent: str
    owner: str
    purpose: str
    follows: str | None = None  # whose group it obeys where robots.txt does not name it


KNOWN_CRAWLERS = (
    Crawler("Googlebot", "Google", "search"),
    Crawler("Googlebot-Image", "Google", "search", follows="googlebot"),
    Crawler("Googlebot-News", "Google", "search", follows="googlebot"),
    Crawler("Googlebot-Video", "Google", "search", follows="googlebot"),
    Crawler("Google-Extended", "Google", "training"),
    Crawler("bingbot", "Microsoft", "search"),
    Crawler("OAI-SearchBot", "OpenAI", "search"),
    Crawler("GPTBot", "OpenAI", "training"),
    Crawler("ChatGPT-User", "OpenAI", "user"),
    Crawler("Claude-SearchBot", "Anthropic", "search"),
    Crawler("ClaudeBot", "Anthropic", "training"),
    Crawler("Claude-User", "Anthropic", "user"),
    Crawler("PerplexityBot", "Perplexity", "search"),
    Crawler("Perplexity-User", "Perplexity", "user"),
    Crawler("Applebot", "Apple", "search", follows="googlebot"),
    Crawler("Applebot-Extended", "Apple", "training"),
    Crawler("meta-webindexer", "Meta", "search"),
    Crawler("meta-externalagent", "Meta", "training"),
    Crawler("meta-externalfetcher", "Meta", "user"),
    Crawler("CCBot", "Common Crawl", "training"),
)
BY_TOKEN = {crawler.agent.lower(): crawler for crawler in KNOWN_CRAWLERS}
_NAME = r"[A-Za-z][A-Za-z0-9_.-]*"


def agent_token(agent: str) -> str:
    """The part of a name that robots.txt compares."""
    match = re.match(r"\*(?!\S)|[A-Za-z_-]+", agent)
    return match[0].lower() if match else ""


def is_one_name(text: str) -> bool:
    return bool(re.fullmatch(_NAME, text))


def likely_meant(text: str) -> list[str]:
    """The names to write for a text that is several names, a company's, or nearly a known crawler's."""
    if text.lower() in BY_TOKEN:
        return []
    letters = _letters(text)
    near = [one.agent for one in KNOWN_CRAWLERS if _is_near(letters, _letters(one.agent))]
    related = [
        one.agent
        for one in KNOWN_CRAWLERS
        if letters in (_letters(one.owner), _letters(one.agent.partition("-")[0]))
    ]
    if near or related or is_one_name(text):
        return near or related
    names = re.findall(_NAME, text)
    return [BY_TOKEN[name.lower()].agent for name in names if name.lower() in BY_TOKEN] or names[:1]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _is_near(typed: str, known: str) -> bool:
    """It lacks the `bot`, or has one slip of the hand."""

    def less_one_letter(word: str) -> set[str]:
        return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}

    has_slip = len(known) > len("ccbot") and less_one_letter(typed) & less_one_letter(known)
    return known in (typed, typed + "bot") or bool(has_slip)
