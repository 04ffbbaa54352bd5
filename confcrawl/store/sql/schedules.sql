-- name: lock_edition
SELECT FROM confcrawl.edition WHERE id = %(edition)s FOR NO KEY UPDATE;

-- name: directory
SELECT e.id, e.acronym, e.year, e.url,
       (SELECT coalesce(jsonb_agg(to_jsonb(v) || jsonb_build_object('track', r.track, 'round_name', r.name) ORDER BY v.id), '[]')
        FROM confcrawl.value AS v
        LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
        WHERE v.edition_id = e.id) AS stored_values
FROM confcrawl.edition AS e
ORDER BY lower(e.acronym), e.year, e.id;

-- name: of_edition
SELECT to_jsonb(v) || jsonb_build_object('track', r.track, 'round_name', r.name) AS stored_value
FROM confcrawl.value AS v
LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
WHERE v.edition_id = %(edition)s
ORDER BY v.id;

-- name: add_round
INSERT INTO confcrawl.round (edition_id, track, name) VALUES (%(edition)s, %(track)s, %(name)s) RETURNING id;

-- name: find_round
SELECT id FROM confcrawl.round WHERE edition_id = %(edition)s AND track = %(track)s AND name = %(name)s;

-- name: name_round
UPDATE confcrawl.round SET name = %(name)s WHERE id = %(round)s AND name <> %(name)s;

-- name: current
SELECT to_jsonb(v) AS stored_value
FROM confcrawl.value AS v
WHERE edition_id = %(edition)s AND coalesce(round_id, 0) = coalesce(%(round)s::bigint, 0) AND field = %(field)s;

-- name: write
INSERT INTO confcrawl.value AS v
    (edition_id, round_id, field, day, time_of_day, zone, words, origin, quote, page, confidence, snapshot, confirmed_at)
VALUES (%(edition)s, %(round)s, %(field)s, %(day)s, %(time_of_day)s, %(zone)s, %(text)s, 'crawl',
        %(quote)s, %(page)s, %(confidence)s, %(snapshot)s, %(read_at)s)
ON CONFLICT (edition_id, coalesce(round_id, 0), field) DO UPDATE
SET day = excluded.day, time_of_day = excluded.time_of_day, zone = excluded.zone, words = excluded.words,
    origin = excluded.origin, quote = excluded.quote, page = excluded.page,
    confidence = excluded.confidence, snapshot = excluded.snapshot, confirmed_at = excluded.confirmed_at
RETURNING to_jsonb(v);

-- name: remove
DELETE FROM confcrawl.value
WHERE edition_id = %(edition)s AND coalesce(round_id, 0) = coalesce(%(round)s::bigint, 0) AND field = %(field)s;

-- name: log_change
INSERT INTO confcrawl.change (edition_id, round_id, field, kind, old, new, origin, run_id, seen_at)
VALUES (%(edition)s, %(round)s, %(field)s, %(kind)s, %(old)s, %(new)s, 'crawl', %(run)s, %(now)s);

-- name: last_read
SELECT max(v.finished_at)
FROM confcrawl.visit AS v
JOIN confcrawl.run AS r ON r.id = v.run_id
WHERE v.edition_id = %(edition)s AND r.spider = 'refresh'
  AND v.outcome IN ('read', 'partial', 'no dates', 'shows another year');
