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
  AND p.run_id = (SELECT run_id FROM confcrawl.visit_page
                  WHERE edition_id = %(edition)s AND snapshot IS NOT NULL
                  ORDER BY visit_order DESC LIMIT 1)
ORDER BY p.position;

-- name: load
SELECT layout FROM confcrawl.snapshot WHERE digest = %(digest)s;

-- name: by_url
SELECT DISTINCT ON (url) url, snapshot
FROM confcrawl.visit_page
JOIN confcrawl.visit AS v USING (run_id, edition_id)
-- What a partial visit saw could not be acted on, so it is still news.
WHERE edition_id = %(edition)s AND snapshot IS NOT NULL AND v.outcome <> 'partial'
ORDER BY url, visit_order DESC;

-- name: failing_since
SELECT p.url
FROM confcrawl.visit_page AS p
JOIN confcrawl.visit AS v USING (run_id, edition_id)
WHERE edition_id = %(edition)s AND p.snapshot IS NULL AND p.outcome <> 'partial' AND v.finished_at <= %(moment)s
  AND NOT EXISTS (SELECT FROM confcrawl.visit_page
                  WHERE edition_id = p.edition_id AND url = p.url AND visit_order > p.visit_order
                    AND snapshot IS NOT NULL);

-- name: keep
SELECT pg_advisory_xact_lock_shared(hashtext('confcrawl.prune'));

-- name: exclude_writers
SELECT pg_advisory_xact_lock(hashtext('confcrawl.prune'));

-- name: prune_visits
DELETE FROM confcrawl.visit_page AS p
USING confcrawl.run AS r
WHERE r.id = p.run_id AND r.started_at <= %(before)s
  AND p.run_id <> coalesce((SELECT run_id FROM confcrawl.visit_page
                            WHERE edition_id = p.edition_id AND snapshot IS NOT NULL
                            ORDER BY visit_order DESC LIMIT 1), 0);

-- name: prune_snapshots
DELETE FROM confcrawl.snapshot AS s
WHERE NOT EXISTS (SELECT FROM confcrawl.visit_page WHERE snapshot = s.digest)
  AND NOT EXISTS (SELECT FROM confcrawl.value WHERE snapshot = s.digest)
  AND NOT EXISTS (SELECT FROM confcrawl.held WHERE snapshot = s.digest)
  AND NOT EXISTS (SELECT FROM confcrawl.change WHERE old_snapshot = s.digest)
  AND NOT EXISTS (SELECT FROM confcrawl.change WHERE new_snapshot = s.digest);
