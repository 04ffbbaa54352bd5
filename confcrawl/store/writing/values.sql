-- name: lock_edition
SELECT id, acronym, year, url, read_at, read_from FROM confcrawl.edition WHERE id = %(edition)s FOR NO KEY UPDATE;

-- name: of_edition
SELECT to_jsonb(v) || jsonb_build_object('track', r.track, 'round_name', r.name) AS stored_value
FROM confcrawl.value AS v
LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
WHERE v.edition_id = %(edition)s
ORDER BY v.id;

-- name: put
INSERT INTO confcrawl.value
    (edition_id, round_id, field, day, time_of_day, zone, assumed, words, origin, locked,
     quote, page, confidence, snapshot, confirmed_at, confirmed, struck, timing, earliest, witness)
SELECT %(edition)s, round_id, field, day, time_of_day, zone, assumed, words, origin, locked,
       quote, page, confidence, snapshot, confirmed_at, confirmed, coalesce(struck, '[]'),
       coalesce(timing, '{}'), earliest, witness
FROM jsonb_populate_recordset(NULL::confcrawl.value, %(rows)s)
ON CONFLICT (edition_id, coalesce(round_id, 0), field) DO UPDATE
SET day = excluded.day, time_of_day = excluded.time_of_day, zone = excluded.zone, assumed = excluded.assumed,
    words = excluded.words, origin = excluded.origin, locked = excluded.locked, quote = excluded.quote,
    page = excluded.page, confidence = excluded.confidence, snapshot = excluded.snapshot,
    confirmed_at = excluded.confirmed_at, confirmed = excluded.confirmed, struck = excluded.struck,
    timing = excluded.timing, earliest = excluded.earliest, witness = excluded.witness;

-- name: remove
DELETE FROM confcrawl.value
WHERE edition_id = %(edition)s AND coalesce(round_id, 0) = coalesce(%(round_id)s::bigint, 0) AND field = %(field)s;

-- name: log_change
INSERT INTO confcrawl.change
    (edition_id, round_id, round_number, field, kind, old, new, old_snapshot, new_snapshot, origin, run_id, undoes, seen_at, note)
VALUES (%(edition)s, %(round_id)s, %(number)s, %(field)s, %(kind)s, %(old)s, %(new)s,
        (%(old)s::jsonb ->> 'snapshot')::bytea, (%(new)s::jsonb ->> 'snapshot')::bytea,
        %(origin)s, %(run)s, %(undoes)s, %(now)s, %(note)s);

-- name: rounds_in_order
SELECT v.round_id
FROM confcrawl.value AS v
JOIN confcrawl.round AS r ON r.id = v.round_id
WHERE v.edition_id = %(edition)s AND r.track = 'main'
  AND v.field IN ('abstract', 'paper', 'notification', 'camera_ready')
GROUP BY v.round_id
ORDER BY coalesce(min(v.day) FILTER (WHERE v.field = 'paper'), min(v.day)), v.round_id;

-- name: add_round
INSERT INTO confcrawl.round (edition_id, track, name) VALUES (%(edition)s, %(track)s, %(name)s) RETURNING id;

-- name: find_round
SELECT id FROM confcrawl.round WHERE edition_id = %(edition)s AND track = %(track)s AND name = %(name)s;

-- name: name_round
UPDATE confcrawl.round SET name = %(name)s WHERE id = %(round)s AND name <> %(name)s;

-- name: revise
-- An entry's title has its edition's name and its round's number, which is as in rounds_in_order.
-- A dispute and a cancellation show in it too.
WITH numbered AS (
    SELECT v.round_id,
           row_number() OVER (ORDER BY coalesce(min(v.day) FILTER (WHERE v.field = 'paper'), min(v.day)), v.round_id)
    FROM confcrawl.value AS v
    JOIN confcrawl.round AS r ON r.id = v.round_id
    WHERE v.edition_id = %(edition)s AND r.track = 'main'
      AND v.field IN ('abstract', 'paper', 'notification', 'camera_ready')
    GROUP BY v.round_id
)
INSERT INTO confcrawl.revision AS r (edition_id, round_id, entry, content, revised_at)
SELECT e.id, coalesce(round_id, 0), CASE WHEN round_id IS NULL THEN 'event' ELSE field END,
       jsonb_object_agg(field, jsonb_build_array(day, time_of_day, zone, words) || CASE
           WHEN rival IS NULL OR day IS NULL THEN '[]'
           ELSE jsonb_build_array(rival -> 'day', rival -> 'time_of_day', rival -> 'zone')
       END || CASE WHEN earliest IS NULL OR zone IS NULL THEN '[]' ELSE '["in doubt"]' END::jsonb)
           || jsonb_build_object('title', jsonb_build_array(e.acronym, e.year, min(numbered.row_number)))
           || coalesce((SELECT jsonb_build_object('cancelled', true) FROM confcrawl.value
                        WHERE edition_id = %(edition)s AND field = 'status' AND words = 'cancelled'), '{}'),
       %(now)s
FROM confcrawl.value AS v
JOIN confcrawl.edition AS e ON e.id = v.edition_id
LEFT JOIN numbered USING (round_id)
LEFT JOIN LATERAL (
    SELECT d.rival FROM confcrawl.dispute AS d
    WHERE d.edition_id = %(edition)s AND d.field = v.field AND d.round_id IS NOT DISTINCT FROM v.round_id
) AS dispute ON true
WHERE v.edition_id = %(edition)s AND field NOT IN ('name', 'submission_url')
GROUP BY 1, 2, 3
ON CONFLICT (edition_id, round_id, entry) DO UPDATE
SET content = excluded.content, number = r.number + 1, revised_at = excluded.revised_at
WHERE r.content <> excluded.content;
