-- name: lock
SELECT pg_advisory_xact_lock(hashtext('confcrawl.migration'));

-- name: has_schema
SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'confcrawl');

-- name: create_schema
CREATE SCHEMA confcrawl;

-- name: has_ledger
SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'confcrawl' AND tablename = 'migration');

-- name: create_ledger
CREATE TABLE IF NOT EXISTS confcrawl.migration (
    version    integer PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- name: version
SELECT coalesce(max(version), 0) FROM confcrawl.migration;

-- name: record
INSERT INTO confcrawl.migration (version) VALUES (%(version)s);
