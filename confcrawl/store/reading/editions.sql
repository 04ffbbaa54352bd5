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

-- name: of_series
SELECT id FROM confcrawl.edition WHERE series = %(series)s AND NOT retired ORDER BY year DESC, id;

-- name: acronyms
SELECT DISTINCT acronym FROM confcrawl.edition WHERE NOT retired;

-- name: tags
SELECT DISTINCT unnest(tags) AS tag FROM confcrawl.edition WHERE NOT retired;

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
