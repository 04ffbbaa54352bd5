-- name: known
SELECT digest FROM confcrawl.snapshot WHERE digest = ANY(%(digests)s);

-- name: add
INSERT INTO confcrawl.snapshot (digest, layout) VALUES (%(digest)s, %(layout)s) ON CONFLICT DO NOTHING;

-- name: add_page
INSERT INTO confcrawl.visit_page (run_id, edition_id, position, url, snapshot, outcome, reason, gone)
VALUES (%(run)s, %(edition)s, %(position)s, %(url)s, %(snapshot)s, %(outcome)s, %(reason)s, %(gone)s);

-- name: latest
-- The pages of the last visit that read any.
SELECT p.url, p.outcome, p.reason, p.gone, p.snapshot, CASE WHEN %(with_layouts)s THEN s.layout END AS layout
FROM confcrawl.visit_page AS p
LEFT JOIN confcrawl.snapshot AS s ON s.digest = p.snapshot
WHERE p.edition_id = %(edition)s
  AND p.run_id = (SELECT max(run_id) FROM confcrawl.visit_page
                  WHERE edition_id = %(edition)s AND snapshot IS NOT NULL)
ORDER BY p.position;
