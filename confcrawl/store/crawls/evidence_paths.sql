-- name: known_to
SELECT DISTINCT ON (w.edition_id) e.series, e.year, w.root, w.evidence_pages
FROM confcrawl.walk AS w
JOIN confcrawl.edition AS e ON e.id = w.edition_id
WHERE NOT e.retired AND (%(run)s::integer IS NULL OR w.known_from <= %(run)s)
ORDER BY w.edition_id, w.known_from DESC;

-- name: save
INSERT INTO confcrawl.walk (edition_id, known_from, root, evidence_pages)
SELECT %(edition)s, coalesce(max(id), 0) + 1, %(root)s, %(evidence_pages)s FROM confcrawl.run
ON CONFLICT (edition_id, known_from) DO UPDATE
SET root = excluded.root, evidence_pages = excluded.evidence_pages;

-- name: prune
-- What the oldest live run knows must stay. A run is live while it holds its lock.
DELETE FROM confcrawl.walk
WHERE edition_id = %(edition)s AND known_from < (
    SELECT max(known_from) FROM confcrawl.walk
    WHERE edition_id = %(edition)s AND known_from <= ALL (
        SELECT objid::bigint FROM pg_locks
        WHERE locktype = 'advisory' AND classid = 'confcrawl.run'::regclass
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    )
);
