-- name: use_schema
-- procrastinate names its tables and functions without a schema.
SELECT set_config('search_path', 'confcrawl', %(for_now)s);

-- name: take_turn
SELECT pg_advisory_xact_lock(hashtext('confcrawl.queue.install'));

-- name: installed
SELECT obj_description(oid, 'pg_class') AS mark FROM pg_class WHERE oid = to_regclass('confcrawl.procrastinate_jobs');

-- name: join_users
SELECT pg_advisory_lock_shared(hashtext('confcrawl.queue.users'));

-- name: exclude_users
SELECT pg_try_advisory_xact_lock(hashtext('confcrawl.queue.users'));

-- name: drops
SELECT format('DROP TABLE IF EXISTS confcrawl.%I CASCADE', relname) AS drop
FROM pg_class WHERE relnamespace = 'confcrawl'::regnamespace AND relkind = 'r' AND relname LIKE 'procrastinate\_%'
UNION ALL
SELECT format('DROP FUNCTION IF EXISTS %s CASCADE', oid::regprocedure)
FROM pg_proc WHERE pronamespace = 'confcrawl'::regnamespace AND proname LIKE 'procrastinate\_%';

-- name: type_drops
SELECT format('DROP TYPE IF EXISTS confcrawl.%I CASCADE', typname) AS drop
FROM pg_type WHERE typnamespace = 'confcrawl'::regnamespace AND typname LIKE 'procrastinate\_%';

-- name: end_with_the_machine
-- By default the server keeps a vanished machine's session, and so its locks, for over two hours.
SELECT set_config(name, wanted.value, false)
FROM (VALUES ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '3'),
             ('tcp_user_timeout', '60000'), ('idle_in_transaction_session_timeout', '60000')) AS wanted (name, value)
JOIN pg_settings USING (name);

-- name: end_when_silent
-- A frozen process still answers keepalives. PostgreSQL has this setting from version 14.
SELECT set_config(name, '60000', false) FROM pg_settings WHERE name = 'idle_session_timeout';

-- name: try_host
SELECT pg_try_advisory_lock(hashtextextended('confcrawl.host ' || %(host)s, 0)) AS taken;

-- name: live_runs
-- See `hold` in runs.sql.
SELECT r.id FROM pg_locks AS l
JOIN confcrawl.run AS r ON r.id::oid = l.objid
WHERE l.locktype = 'advisory' AND l.classid = 'confcrawl.run'::regclass AND r.status = 'running'
  AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database());

-- name: unvisited
SELECT e.* FROM confcrawl.visit AS v
JOIN confcrawl.described_edition AS e ON e.id = v.edition_id
WHERE v.run_id = %(run)s AND v.edition_id = ANY(%(editions)s) AND v.outcome IS NULL
ORDER BY e.id;

-- name: give_up
UPDATE confcrawl.visit SET outcome = %(outcome)s, detail = %(detail)s, finished_at = %(now)s
WHERE run_id = %(run)s AND edition_id = ANY(%(editions)s) AND outcome IS NULL;

-- name: count_workers
SELECT count(*) AS workers FROM procrastinate_workers;

-- name: queued_runs
SELECT DISTINCT (args ->> 'run')::integer AS id FROM procrastinate_jobs;

-- name: drop_runs
DELETE FROM procrastinate_jobs WHERE (args ->> 'run')::integer = ANY(%(runs)s);
