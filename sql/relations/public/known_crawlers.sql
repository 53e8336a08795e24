-- A search or AI crawler that crawlcontract knows.
-- Source: each owner's documentation, as github.com/ai-robots-txt/ai.robots.txt listed them in August 2026.
-- The three Googlebot-* crawlers are not from that list.
CREATE VIEW known_crawlers AS
SELECT
    agent,  -- Its name in robots.txt.
    owner,  -- Who runs it.
    purpose,  -- search, training, or user for one that fetches a page at a person's request.
    follows  -- The crawler whose group it obeys where robots.txt does not name it.
FROM (VALUES
    ('Googlebot', 'Google', 'search', NULL),
    ('Googlebot-Image', 'Google', 'search', 'googlebot'),
    ('Googlebot-News', 'Google', 'search', 'googlebot'),
    ('Googlebot-Video', 'Google', 'search', 'googlebot'),
    ('Google-Extended', 'Google', 'training', NULL),
    ('bingbot', 'Microsoft', 'search', NULL),
    ('OAI-SearchBot', 'OpenAI', 'search', NULL),
    ('GPTBot', 'OpenAI', 'training', NULL),
    ('ChatGPT-User', 'OpenAI', 'user', NULL),
    ('Claude-SearchBot', 'Anthropic', 'search', NULL),
    ('ClaudeBot', 'Anthropic', 'training', NULL),
    ('Claude-User', 'Anthropic', 'user', NULL),
    ('PerplexityBot', 'Perplexity', 'search', NULL),
    ('Perplexity-User', 'Perplexity', 'user', NULL),
    ('Applebot', 'Apple', 'search', 'googlebot'),
    ('Applebot-Extended', 'Apple', 'training', NULL),
    ('meta-webindexer', 'Meta', 'search', NULL),
    ('meta-externalagent', 'Meta', 'training', NULL),
    ('meta-externalfetcher', 'Meta', 'user', NULL),
    ('CCBot', 'Common Crawl', 'training', NULL)
) AS known(agent, owner, purpose, follows)
