-- name: begin
INSERT INTO confcrawl.run (spider, version, status, started_at)
VALUES (%(spider)s, %(version)s, 'running', %(now)s)
RETURNING id;

-- name: hold
-- Held for as long as the run's connection lives: a "running" run without it was killed.
SELECT pg_advisory_lock('confcrawl.run'::regclass::oid::integer, %(run)s::integer);

-- name: plan
INSERT INTO confcrawl.visit (run_id, edition_id) SELECT %(run)s, unnest(%(editions)s::text[]);

-- name: finish_visit
UPDATE confcrawl.visit
SET outcome = %(outcome)s, detail = %(detail)s, dates = %(dates)s, finished_at = %(now)s
WHERE run_id = %(run)s AND edition_id = %(edition)s;

-- name: finish
UPDATE confcrawl.run SET status = %(status)s, note = %(note)s, finished_at = %(now)s WHERE id = %(run)s;

-- name: runs
SELECT r.id AS run, r.spider, r.started_at, r.finished_at, r.note,
       CASE WHEN r.status = 'running' AND NOT EXISTS (
           SELECT FROM pg_locks
           WHERE locktype = 'advisory' AND classid = 'confcrawl.run'::regclass AND objid = r.id::oid
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
       ) THEN 'interrupted' ELSE r.status END AS status,
       tally.outcomes, tally.dates,
       (SELECT count(*) FROM confcrawl.change WHERE run_id = r.id AND kind <> 'baseline') AS changes
FROM confcrawl.run AS r,
LATERAL (
    SELECT coalesce(jsonb_object_agg(outcome, visits), '{}') AS outcomes, coalesce(sum(dates), 0)::integer AS dates
    FROM (SELECT coalesce(outcome, 'not visited') AS outcome, count(*) AS visits, sum(dates) AS dates
          FROM confcrawl.visit WHERE run_id = r.id GROUP BY 1) AS by_outcome
) AS tally
WHERE %(run)s::numeric IS NULL OR r.id = %(run)s::numeric
ORDER BY r.id;

-- name: visits
SELECT v.run_id AS run, e.id, e.acronym, e.year, e.url,
       coalesce(v.outcome, 'not visited') AS outcome, v.detail, v.dates, v.finished_at,
       (SELECT coalesce(jsonb_agg(jsonb_build_object('url', p.url, 'failure', p.reason) ORDER BY p.position), '[]')
        FROM confcrawl.visit_page AS p WHERE p.edition_id = v.edition_id AND p.run_id = v.run_id) AS pages
FROM confcrawl.visit AS v
JOIN confcrawl.edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s
ORDER BY lower(e.acronym), e.year, e.id;

-- name: last_visits
SELECT v.edition_id, max(v.finished_at) AS finished_at
FROM confcrawl.visit AS v
JOIN confcrawl.run AS r ON r.id = v.run_id
WHERE r.spider = 'refresh'
GROUP BY v.edition_id;
