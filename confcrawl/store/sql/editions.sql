-- name: all
SELECT id, acronym, year, url FROM confcrawl.edition ORDER BY lower(acronym), year, id;

-- name: by_id
SELECT id, acronym, year, url FROM confcrawl.edition WHERE id = %(id)s;

-- name: by_alias
SELECT e.id, e.acronym, e.year, e.url, e.series_id
FROM confcrawl.series_alias AS a
JOIN confcrawl.edition AS e USING (series_id)
WHERE a.alias = %(alias)s AND (%(year)s::integer IS NULL OR e.year = %(year)s)
ORDER BY e.year, e.id;

-- name: acronyms
SELECT DISTINCT acronym FROM confcrawl.edition;

-- name: of_run
SELECT e.id, e.acronym, e.year, e.url, v.outcome
FROM confcrawl.visit AS v
JOIN confcrawl.edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s
ORDER BY lower(e.acronym), e.year, e.id;
