-- name: all
SELECT * FROM confcrawl.described_edition WHERE NOT retired ORDER BY lower(acronym), year, id;

-- name: by_id
SELECT * FROM confcrawl.described_edition
WHERE id = (SELECT coalesce(merged_into, id) FROM confcrawl.edition WHERE id = %(id)s) AND NOT retired;

-- name: by_alias
SELECT * FROM confcrawl.described_edition
WHERE series IN (SELECT series FROM confcrawl.edition WHERE aliases @> ARRAY[%(alias)s] AND NOT retired)
  AND NOT retired AND (%(year)s::integer IS NULL OR year = %(year)s)
ORDER BY year, id;

-- name: ever_named
SELECT id, year, retired FROM confcrawl.edition WHERE id = %(id)s OR aliases @> ARRAY[%(alias)s];

-- name: in_series_of
SELECT named.id, ARRAY(
    SELECT id FROM confcrawl.edition WHERE series = kept.series AND NOT retired ORDER BY year DESC, id
) AS members
FROM confcrawl.edition AS named
JOIN confcrawl.edition AS kept ON kept.id = coalesce(named.merged_into, named.id)
WHERE named.id = ANY(%(ids)s);

-- name: gone_from_series
SELECT kept.series, array_agg(gone.id ORDER BY gone.id) AS ids
FROM confcrawl.edition AS gone JOIN confcrawl.edition AS kept ON kept.id = coalesce(gone.merged_into, gone.id)
WHERE gone.retired AND kept.series = ANY(%(series)s)
GROUP BY kept.series;

-- name: with_ranks
SELECT coalesce(json_agg(id), '[]') FROM confcrawl.edition WHERE ranks @> ANY(%(ranks)s::jsonb[]);

-- name: acronyms
SELECT DISTINCT acronym FROM confcrawl.edition WHERE NOT retired;

-- name: tags
SELECT DISTINCT unnest(tags) AS tag FROM confcrawl.edition WHERE %(with_removed)s OR NOT retired;

-- name: of_run
SELECT e.*, v.outcome
FROM confcrawl.visit AS v
JOIN confcrawl.described_edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s
ORDER BY lower(e.acronym), e.year, e.id;

-- name: mark_seen
-- Its site has been seen, so its first dates are news, and no baseline.
UPDATE confcrawl.edition SET read_at = %(now)s WHERE id = %(id)s;

-- name: set_url
UPDATE confcrawl.edition SET url = %(url)s, settled = array_remove(settled, 'url') || '{url}' WHERE id = %(id)s;

-- name: removed
SELECT id, acronym, year, url, aliases, removed FROM confcrawl.edition
WHERE removed IS NOT NULL AND merged_into IS NULL
ORDER BY id;
