-- A search or AI crawler that crawlcontract knows.
CREATE VIEW known_crawlers AS
SELECT
    agent,  -- Its name in robots.txt.
    owner,  -- Who runs it.
    purpose,  -- search, training, or user for one that fetches a page at a person's request.
    follows  -- The crawler whose group it obeys where robots.txt does not name it.
FROM (VALUES $KNOWN_CRAWLERS) AS known(agent, owner, purpose, follows)
