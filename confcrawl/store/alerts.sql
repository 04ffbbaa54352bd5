-- name: open
INSERT INTO confcrawl.target (id, label, since) VALUES (%(target)s, %(label)s, %(since)s)
ON CONFLICT (id) DO UPDATE SET label = excluded.label
RETURNING since;

-- name: sent
SELECT key FROM confcrawl.alert WHERE target = %(target)s AND key IN (SELECT unnest(%(keys)s::text[]));

-- name: mark_sent
INSERT INTO confcrawl.alert (target, key, sent_at) SELECT %(target)s, unnest(%(keys)s::text[]), %(now)s
ON CONFLICT DO NOTHING;

-- name: caught_up
UPDATE confcrawl.target SET since = greatest(since, %(since)s) WHERE id = %(target)s;

-- name: note_failure
UPDATE confcrawl.target
SET failure = %(failure)s, failed_at = CASE WHEN %(failure)s <> '' THEN %(now)s::timestamptz END
WHERE id = %(target)s;

-- name: failures
SELECT label, failure FROM confcrawl.target WHERE failed_at >= %(since)s ORDER BY label;
