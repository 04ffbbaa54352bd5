-- name: locations
SELECT DISTINCT location FROM confcrawl.watch;

-- name: watches
SELECT name, edition_id, tags, ranks FROM confcrawl.watch WHERE location = %(location)s;

-- name: forget
DELETE FROM confcrawl.watch WHERE location = %(location)s;

-- name: save
INSERT INTO confcrawl.watch SELECT * FROM jsonb_populate_recordset(NULL::confcrawl.watch, %(rows)s);
