-- name: lock
SELECT pg_advisory_xact_lock(hashtext('confcrawl.import'));

-- name: source
INSERT INTO confcrawl.source (format, location) VALUES (%(format)s, %(location)s)
ON CONFLICT (location) DO UPDATE SET format = excluded.format
RETURNING id;

-- name: entries
SELECT key, edition_id, given FROM confcrawl.source_entry WHERE source_id = %(source)s;

-- name: save_entry
INSERT INTO confcrawl.source_entry (source_id, key, edition_id, given)
VALUES (%(source)s, %(key)s, %(edition)s, %(given)s)
ON CONFLICT (source_id, key) DO UPDATE SET edition_id = excluded.edition_id, given = excluded.given;

-- name: forget_entry
DELETE FROM confcrawl.source_entry WHERE source_id = %(source)s AND key = %(key)s;

-- name: edition
SELECT e.*, EXISTS (SELECT FROM confcrawl.value WHERE edition_id = e.id) AS has_values
FROM confcrawl.edition AS e
WHERE e.id = %(id)s;

-- name: namesakes
-- Editions of that year in any series with that name, with the ids that tables have given them.
SELECT e.id, e.url, e.url_key,
       ARRAY(SELECT given ->> 'id' FROM confcrawl.source_entry
             WHERE edition_id = e.id AND given ->> 'id' <> '') AS given_ids
FROM confcrawl.series_alias AS a
JOIN confcrawl.edition AS e USING (series_id)
WHERE a.alias = %(alias)s AND e.year = %(year)s
ORDER BY e.created_at, e.id;

-- name: open_series
-- Series with that name that have no edition in that year yet, with their editions' URLs.
SELECT a.series_id, array_agg(e.url_key) AS url_keys
FROM confcrawl.series_alias AS a
JOIN confcrawl.edition AS e USING (series_id)
WHERE a.alias = %(alias)s
GROUP BY a.series_id
HAVING bool_and(e.year <> %(year)s)
ORDER BY a.series_id;

-- name: add_series
INSERT INTO confcrawl.series (name) VALUES (%(acronym)s) RETURNING id;

-- name: add_alias
INSERT INTO confcrawl.series_alias (alias, series_id) VALUES (%(alias)s, %(series)s) ON CONFLICT DO NOTHING;

-- name: add_edition
INSERT INTO confcrawl.edition (id, series_id, acronym, year, url, url_key, created_at)
VALUES (%(id)s, %(series)s, %(acronym)s, %(year)s, %(url)s, %(url_key)s, %(now)s);

-- name: update_edition
UPDATE confcrawl.edition
SET acronym = %(acronym)s, year = %(year)s, url = %(url)s, url_key = %(url_key)s
WHERE id = %(id)s;

-- name: gather_tags
-- An edition has the tags of all its sources. Being listed also brings a retired one back.
UPDATE confcrawl.edition
SET retired = false,
    tags = ARRAY(SELECT DISTINCT jsonb_array_elements_text(given -> 'tags') FROM confcrawl.source_entry
                 WHERE edition_id = %(edition)s ORDER BY 1)
WHERE id = %(edition)s;
