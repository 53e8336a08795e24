-- Each crawler that is known or named, with the rules of each origin's robots.txt that bind it.
CREATE TABLE derived.agents AS
WITH named AS (
    SELECT lower(agent) AS token, agent, 0 AS rank FROM known_crawlers
    UNION ALL SELECT token, written, 1 FROM facts.robots_agents
    UNION ALL SELECT DISTINCT agent, agent, 2 FROM facts.directives
    UNION ALL SELECT '*', '*', 0
), agents AS (
    SELECT token, arg_min(agent, (rank, agent)) AS agent, min(rank) < 2 AS is_listed FROM named GROUP BY token
)
SELECT a.*, r.origin, r.rule_set, r.token AS obeyed
FROM agents a
LEFT JOIN known_crawlers k USING (agent)
LEFT JOIN facts.robots_agents r ON r.token IN (a.token, follows, '*')
QUALIFY row_number() OVER (PARTITION BY a.token, origin ORDER BY r.token <> a.token, r.token = '*') = 1
