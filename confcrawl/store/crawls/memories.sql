-- name: load
SELECT clock_timestamp() AS now, (SELECT memory FROM confcrawl.site_memory WHERE edition_id = %(edition)s);

-- name: save
INSERT INTO confcrawl.site_memory (edition_id, memory) VALUES (%(edition)s, %(memory)s)
ON CONFLICT (edition_id) DO UPDATE SET memory = excluded.memory;

-- name: forget
DELETE FROM confcrawl.site_memory WHERE edition_id = %(edition)s;
