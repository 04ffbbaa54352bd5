-- name: editions
SELECT id, acronym, year, url, entry_pages, tags, ranks, settled, aliases, series, series_label, kept_apart,
       merged_into, retired, removed
FROM confcrawl.edition;

-- name: watches
SELECT name, edition_id, tags, ranks FROM confcrawl.watch ORDER BY location, name;

-- name: lock_edition
SELECT url, settled FROM confcrawl.edition WHERE id = %(id)s FOR NO KEY UPDATE;

-- name: save_editions
INSERT INTO confcrawl.edition
    (id, acronym, year, url, entry_pages, tags, ranks, settled, aliases, series, series_label, kept_apart,
     merged_into, retired, removed, created_at)
SELECT id, acronym, year, url, entry_pages, tags, ranks, settled, aliases, series, series_label, kept_apart,
       merged_into, retired, removed, %(now)s
FROM jsonb_populate_recordset(NULL::confcrawl.edition, %(rows)s)
ON CONFLICT (id) DO UPDATE
SET acronym = excluded.acronym, year = excluded.year, url = excluded.url, entry_pages = excluded.entry_pages,
    tags = excluded.tags, ranks = excluded.ranks, settled = excluded.settled, aliases = excluded.aliases, series = excluded.series,
    series_label = excluded.series_label, kept_apart = excluded.kept_apart, merged_into = excluded.merged_into,
    retired = excluded.retired, removed = excluded.removed;

-- name: decided_slots
-- Those that a crawl or a person has ever written, with who did so last. A misreading that was taken back is none.
SELECT edition_id, round_id, field, origin, old FROM (
    SELECT DISTINCT ON (edition_id, round_id, field) *
    FROM confcrawl.change
    WHERE edition_id = ANY(%(editions)s) AND origin <> 'import'
    ORDER BY edition_id, round_id, field, id DESC
) AS last
WHERE new IS NOT NULL OR kind <> 'corrected';
