-- name: load
SELECT site, readings FROM confcrawl.submission_system WHERE edition_id = %(edition)s;

-- name: save
INSERT INTO confcrawl.submission_system (edition_id, site, readings) VALUES (%(edition)s, %(site)s, %(readings)s)
ON CONFLICT (edition_id) DO UPDATE SET site = excluded.site, readings = excluded.readings;

-- name: forget
DELETE FROM confcrawl.submission_system WHERE edition_id = %(edition)s;
