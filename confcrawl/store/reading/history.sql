-- name: changes
SELECT c.*, e.acronym, e.year, e.url, coalesce(r.track, 'main') AS track
FROM confcrawl.change AS c
JOIN confcrawl.edition AS e ON e.id = c.edition_id
LEFT JOIN confcrawl.round AS r ON r.id = c.round_id
WHERE e.removed IS NULL
  AND (%(run)s::integer IS NULL OR c.run_id = %(run)s)
  AND (%(since)s::timestamptz IS NULL OR c.seen_at >= %(since)s)
  AND (%(editions)s::text[] IS NULL OR c.edition_id = ANY(%(editions)s))
  AND (%(tags)s::text[] IS NULL OR (e.tags && %(tags)s AND NOT e.retired))
  AND (%(until)s::timestamptz IS NULL OR c.seen_at <= %(until)s)
  AND (%(with_baselines)s OR c.kind <> 'baseline')
  AND (%(fields)s::text[] IS NULL
      OR (coalesce(r.track, 'main') = 'main' AND (c.field = ANY(%(fields)s) OR c.field = 'status')))
  AND (%(with_minor)s OR %(fields)s::text[] IS NOT NULL OR (coalesce(r.track, 'main') = 'main'  -- as in main_change, which would be read whole
      AND c.field IN ('abstract', 'paper', 'notification', 'camera_ready', 'start', 'end', 'place', 'status'))
      OR (%(with_identity)s AND c.field IN ('acronym', 'year', 'url', 'tags')))
  AND NOT EXISTS (SELECT FROM confcrawl.delivery WHERE consumer = %(consumer)s AND change_id = c.id)
  AND CASE
      WHEN %(upcoming_on)s::date IS NULL THEN true
      -- What is no date counts as long as its edition has a date ahead.
      WHEN c.field = 'status' THEN NOT e.retired AND e.year >= extract(year FROM %(upcoming_on)s::date)
      WHEN c.field IN ('place', 'name', 'url', 'submission_url', 'acronym', 'year', 'tags') THEN NOT e.retired AND EXISTS (
          SELECT FROM confcrawl.value AS v
          LEFT JOIN confcrawl.round AS own ON own.id = v.round_id
          WHERE v.edition_id = e.id AND v.day >= %(upcoming_on)s AND coalesce(own.track, 'main') = 'main'
            AND v.field IN ('abstract', 'paper', 'notification', 'camera_ready', 'start', 'end')
      )
      -- A deadline that has been brought forward into the past is still news to those who were aiming at it.
      ELSE greatest((c.old ->> 'day')::date, (c.new ->> 'day')::date) >= %(upcoming_on)s
  END

-- name: oldest_first
-- This or the next completes the query above.
ORDER BY c.id;

-- name: newest_first
  AND (%(before)s::bigint IS NULL OR c.id < %(before)s)
ORDER BY c.id DESC
LIMIT %(most)s;

-- name: new_calls
SELECT *
FROM (
    SELECT DISTINCT ON (e.id)
           0 AS id, e.id AS edition_id, e.acronym, e.year, e.url, r.track, NULL::integer AS round_number, v.field,
           'new call' AS kind, NULL::jsonb AS old, to_jsonb(v) AS new, '' AS note, v.origin, first.run_id,
           coalesce(first.seen_at, e.created_at) AS seen_at, first.kind AS first_kind
    FROM confcrawl.value AS v
    JOIN confcrawl.round AS r ON r.id = v.round_id
    JOIN confcrawl.edition AS e ON e.id = v.edition_id
    LEFT JOIN LATERAL (
        SELECT c.kind, c.run_id, c.seen_at FROM confcrawl.change AS c
        WHERE c.edition_id = e.id AND c.round_id = v.round_id AND c.field = v.field AND c.old IS NULL
        ORDER BY c.id LIMIT 1
    ) AS first ON true
    WHERE v.field IN ('abstract', 'paper') AND v.day >= %(today)s AND r.track = 'main' AND NOT e.retired
      AND (%(fields)s::text[] IS NULL OR v.field = ANY(%(fields)s))
      AND (%(editions)s::text[] IS NULL OR e.id IN (SELECT unnest(%(editions)s::text[])))
      AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s)
      AND e.id NOT IN (SELECT edition_id FROM confcrawl.value WHERE field = 'status' AND words = 'cancelled')
    ORDER BY e.id, v.field DESC, v.day
) AS call
WHERE coalesce(first_kind, 'baseline') = 'baseline'
  AND (%(run)s::integer IS NULL OR run_id = %(run)s)
  AND (%(since)s::timestamptz IS NULL OR seen_at >= %(since)s)
  AND (%(until)s::timestamptz IS NULL OR seen_at <= %(until)s)
ORDER BY seen_at, (new ->> 'day') DESC, edition_id;

-- name: not_undone
WITH standing AS (
    SELECT c.* FROM confcrawl.change AS c
    WHERE c.edition_id = %(edition)s AND c.undoes IS NULL
      AND NOT EXISTS (SELECT FROM confcrawl.change AS u WHERE u.undoes = c.id)
)
SELECT c.*, EXISTS (
    SELECT FROM standing AS later
    WHERE later.id > c.id AND later.field = c.field AND later.round_id IS NOT DISTINCT FROM c.round_id
) AS edited_since
FROM standing AS c
WHERE c.run_id = %(run)s
ORDER BY c.id;

-- name: lock_consumer
SELECT pg_advisory_xact_lock(hashtext('confcrawl.consumer'), hashtext(%(consumer)s));

-- name: mark_delivered
INSERT INTO confcrawl.delivery (consumer, change_id) SELECT %(consumer)s, unnest(%(ids)s::bigint[]);

-- name: begin_consumer
INSERT INTO confcrawl.delivery (consumer, change_id)
SELECT %(consumer)s, id FROM confcrawl.change
WHERE seen_at < %(since)s::timestamptz AND NOT EXISTS (SELECT FROM confcrawl.delivery WHERE consumer = %(consumer)s);
