-- name: attempts
SELECT * FROM confcrawl.attempt;

-- name: note_failures
INSERT INTO confcrawl.attempt AS a (page, failures, tried_at) SELECT unnest(%(pages)s::text[]), 1, %(now)s
ON CONFLICT (page) DO UPDATE SET failures = a.failures + 1, tried_at = excluded.tried_at;

-- name: forget_old_attempts
DELETE FROM confcrawl.attempt WHERE tried_at < %(now)s::timestamptz - interval '1 year';
