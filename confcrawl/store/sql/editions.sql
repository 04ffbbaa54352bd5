-- name: all
SELECT id, acronym, year, url, tags FROM confcrawl.edition WHERE NOT retired ORDER BY lower(acronym), year, id;

-- name: by_id
SELECT id, acronym, year, url, tags FROM confcrawl.edition WHERE id = %(id)s AND NOT retired;

-- name: by_alias
SELECT e.id, e.acronym, e.year, e.url, e.tags, e.series_id
FROM confcrawl.series_alias AS a
JOIN confcrawl.edition AS e USING (series_id)
WHERE a.alias = %(alias)s AND NOT e.retired AND (%(year)s::integer IS NULL OR e.year = %(year)s)
ORDER BY e.year, e.id;

-- name: acronyms
SELECT DISTINCT acronym FROM confcrawl.edition WHERE NOT retired;

-- name: of_run
SELECT e.id, e.acronym, e.year, e.url, e.tags, v.outcome
FROM confcrawl.visit AS v
JOIN confcrawl.edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s
ORDER BY lower(e.acronym), e.year, e.id;
