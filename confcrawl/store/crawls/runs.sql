-- name: take_turn
SELECT pg_advisory_xact_lock(hashtext('confcrawl.begin'));

-- name: begin
INSERT INTO confcrawl.run (id, spider, version, status, started_at)
SELECT coalesce(max(id), 0) + 1, %(spider)s, %(version)s, 'running', %(now)s FROM confcrawl.run
RETURNING id;

-- name: hold
-- Held for as long as the run's connection lives: a "running" run without it was killed.
SELECT pg_advisory_lock('confcrawl.run'::regclass::oid::integer, %(run)s::integer);

-- name: plan
INSERT INTO confcrawl.visit (run_id, edition_id) SELECT %(run)s, unnest(%(editions)s::text[]);

-- name: finish_visit
UPDATE confcrawl.visit
SET outcome = %(outcome)s, detail = %(detail)s, pages = %(pages)s, dates = %(dates)s,
    finished_at = %(now)s, retry_at = %(retry_at)s
WHERE run_id = %(run)s AND edition_id = %(edition)s;

-- name: finished_visits
SELECT edition_id, acronym, year, outcome, detail, pages, dates
FROM confcrawl.visit JOIN confcrawl.edition AS e ON e.id = edition_id
WHERE run_id = %(run)s AND edition_id = ANY(%(editions)s) AND outcome IS NOT NULL
ORDER BY edition_id;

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
       (SELECT count(*) FROM confcrawl.news WHERE run_id = r.id) AS changes,
       (SELECT count(*) FROM confcrawl.held WHERE run_id = r.id AND status = 'open') AS held
FROM (SELECT * FROM confcrawl.run ORDER BY id DESC LIMIT %(most)s) AS r,
LATERAL (
    SELECT coalesce(jsonb_object_agg(outcome, visits), '{}') AS outcomes, coalesce(sum(dates), 0)::integer AS dates
    FROM (SELECT coalesce(outcome, 'not visited') AS outcome, count(*) AS visits, sum(dates) AS dates
          FROM confcrawl.visit WHERE run_id = r.id GROUP BY 1) AS by_outcome
) AS tally
WHERE (%(run)s::numeric IS NULL OR r.id = %(run)s::numeric)
  AND (%(since)s::timestamptz IS NULL OR coalesce(r.finished_at, r.started_at) >= %(since)s)
ORDER BY r.id;

-- name: visits
SELECT v.run_id AS run, e.id, e.acronym, e.year, e.url,
       coalesce(v.outcome, 'not visited') AS outcome, v.detail, v.pages AS pages_read, v.dates, v.finished_at,
       (SELECT coalesce(jsonb_agg(jsonb_build_object('url', p.url, 'failure', p.reason) ORDER BY p.position), '[]')
        FROM confcrawl.visit_page AS p WHERE p.edition_id = v.edition_id AND p.run_id = v.run_id) AS pages
FROM confcrawl.visit AS v
JOIN confcrawl.edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s
ORDER BY lower(e.acronym), e.year, e.id;

-- name: latest
SELECT max(id) FROM confcrawl.run;

-- name: first_of
SELECT min(run_id) FROM (
    SELECT run_id FROM confcrawl.visit WHERE run_id > %(after)s
    GROUP BY run_id HAVING array_agg(edition_id) <@ %(editions)s::text[]
) AS theirs;

-- name: last_visits
WITH tried AS (
    SELECT v.* FROM confcrawl.visit AS v
    JOIN confcrawl.run AS r ON r.id = v.run_id
    WHERE r.spider <> 'reread' AND v.outcome <> 'overtaken'
), good AS (
    SELECT edition_id, max(run_id) AS run_id FROM tried WHERE outcome <> ALL(%(failures)s) GROUP BY edition_id
), failing AS (
    SELECT t.edition_id, min(t.finished_at) AS since
    FROM tried AS t LEFT JOIN good AS g USING (edition_id)
    WHERE t.run_id > coalesce(g.run_id, 0)
    GROUP BY t.edition_id
)
SELECT DISTINCT ON (t.edition_id)
       t.edition_id AS id, t.run_id AS run, t.outcome, t.detail, t.finished_at, t.retry_at, f.since AS failing_since
FROM tried AS t LEFT JOIN failing AS f USING (edition_id)
ORDER BY t.edition_id, t.run_id DESC;

-- name: newly_failing
SELECT count(*) AS were_read, count(*) FILTER (WHERE v.outcome = ANY(%(failures)s)) AS failed
FROM confcrawl.visit AS v, LATERAL (
    SELECT earlier.outcome
    FROM confcrawl.visit AS earlier JOIN confcrawl.run AS r ON r.id = earlier.run_id
    WHERE earlier.edition_id = v.edition_id AND earlier.run_id < v.run_id
      AND r.spider <> 'reread' AND earlier.outcome <> 'overtaken'
    ORDER BY earlier.run_id DESC
    LIMIT 1
) AS last
WHERE v.run_id = %(run)s AND last.outcome <> ALL(%(failures)s);

-- name: take_turn_to_rewrite
SELECT pg_advisory_xact_lock(hashtext('confcrawl.rewrite'), %(run)s::integer);

-- name: tally
SELECT (SELECT count(*) FROM confcrawl.news WHERE run_id = %(run)s) AS changes,
       (SELECT count(*) FROM confcrawl.news WHERE run_id = %(run)s AND is_rewrite AND field NOT IN ('place', 'status')) AS rewrites,
       count(*) AS held, count(*) FILTER (WHERE reason = %(too_many)s) AS held_back
FROM confcrawl.held
WHERE run_id = %(run)s;

-- name: count_dates
SELECT count(*)
FROM confcrawl.value AS v
LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
WHERE coalesce(r.track, 'main') = 'main'
  AND v.field IN ('abstract', 'paper', 'notification', 'camera_ready', 'start', 'end');

-- name: begin_dry_run
WITH run AS (
    INSERT INTO confcrawl.run (id, spider, version, status, started_at)
    VALUES (-pg_backend_pid(), 'refresh', '', 'running', %(now)s)
    RETURNING id
)
INSERT INTO confcrawl.visit (run_id, edition_id)
SELECT run.id, e.id FROM run, confcrawl.edition AS e WHERE e.id = %(edition)s
RETURNING run_id;
