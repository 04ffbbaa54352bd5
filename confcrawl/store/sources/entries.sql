-- name: lock
SELECT pg_advisory_xact_lock(hashtext('confcrawl.import'));

-- name: entries
SELECT * FROM confcrawl.source_entry
WHERE (%(locations)s::text[] IS NULL OR location = ANY(%(locations)s))
  AND (%(editions)s::text[] IS NULL OR edition_id = ANY(%(editions)s))
ORDER BY location, key;

-- name: locations
SELECT DISTINCT location FROM confcrawl.source_entry WHERE format = ANY(%(formats)s) AND listed;

-- name: save_entries
INSERT INTO confcrawl.source_entry
SELECT * FROM jsonb_populate_recordset(NULL::confcrawl.source_entry, %(rows)s)
ON CONFLICT (location, key) DO UPDATE
SET format = excluded.format, edition_id = excluded.edition_id, first_edition = excluded.first_edition,
    given = excluded.given, round_ids = excluded.round_ids, listed = excluded.listed;

-- name: forget_entry
DELETE FROM confcrawl.source_entry WHERE location = %(location)s AND key = %(key)s;
