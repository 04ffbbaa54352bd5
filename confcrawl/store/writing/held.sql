-- name: refresh
UPDATE confcrawl.held
SET round_id = %(round_id)s, round_name = %(round_name)s, new = %(new)s, reason = %(reason)s,
    kind = %(kind)s, run_id = coalesce(run_id, %(run)s), repeats = repeats + %(repeat)s,
    snapshot = (%(new)s::jsonb ->> 'snapshot')::bytea
WHERE edition_id = %(edition)s AND status = 'open' AND field = %(field)s AND answer = %(answer)s
  AND (round_id IS NULL OR round_id = %(round_id)s)
RETURNING id;

-- name: add
INSERT INTO confcrawl.held
    (edition_id, round_id, round_name, field, answer, new, snapshot, kind, reason, status, run_id, seen_at)
VALUES (%(edition)s, %(round_id)s, %(round_name)s, %(field)s, %(answer)s, %(new)s,
        (%(new)s::jsonb ->> 'snapshot')::bytea, %(kind)s, %(reason)s, %(status)s, %(run)s, %(now)s)
RETURNING id;

-- name: lapse_others
-- What an import has flagged stays until the site has spoken on that very date.
UPDATE confcrawl.held AS h SET status = 'lapsed', snapshot = NULL
WHERE edition_id = %(edition)s AND status = 'open' AND id <> ALL(%(kept)s::bigint[])
  AND (run_id IS NOT NULL OR EXISTS (
      SELECT FROM confcrawl.value AS v
      WHERE (v.edition_id, v.field, v.origin) = (h.edition_id, h.field, 'crawl')
        AND v.round_id IS NOT DISTINCT FROM h.round_id));

-- name: from_imports
SELECT * FROM confcrawl.held
WHERE edition_id = ANY(%(editions)s) AND reason = ANY(%(reasons)s) AND status <> 'lapsed';

-- name: lapse_slot
UPDATE confcrawl.held SET status = 'lapsed', snapshot = NULL
WHERE edition_id = %(edition)s AND status = 'open' AND field = %(field)s
  AND (round_id IS NOT DISTINCT FROM %(round_id)s
       -- One that was held before any round was stored is about the only one that there is now.
       OR (round_id IS NULL AND round_name = ''
           AND (SELECT count(*) FROM confcrawl.round WHERE edition_id = %(edition)s AND track = 'main') = 1));

-- name: forget_refusals
UPDATE confcrawl.held SET status = 'lapsed', snapshot = NULL
WHERE edition_id = %(edition)s AND status = 'rejected' AND field = %(field)s AND reason <> ALL(%(not_for)s)
  AND (round_id IS NULL OR %(round_id)s::bigint IS NULL OR round_id = %(round_id)s);

-- name: refused
SELECT coalesce(r.track, 'main') AS track, h.round_id, h.field, h.answer, h.new
FROM confcrawl.held AS h
LEFT JOIN confcrawl.round AS r ON r.id = h.round_id
WHERE h.edition_id = %(edition)s AND h.status = 'rejected' AND h.reason <> ALL(%(not_for)s);

-- name: waiting
SELECT field, answer, reason, kind, repeats, seen_at FROM confcrawl.held WHERE edition_id = %(edition)s AND status = 'open';

-- name: select
SELECT h.*, e.acronym, e.year, e.url, coalesce(r.track, 'main') AS track,
       (SELECT to_jsonb(v) FROM confcrawl.value AS v
        WHERE v.edition_id = h.edition_id AND coalesce(v.round_id, 0) = coalesce(h.round_id, 0)
          AND v.field = h.field) AS old
FROM confcrawl.held AS h
JOIN confcrawl.edition AS e ON e.id = h.edition_id
LEFT JOIN confcrawl.round AS r ON r.id = h.round_id
WHERE (h.status = %(status)s AND NOT e.retired) OR h.id = %(id)s::numeric
ORDER BY h.id;

-- name: other_end
-- Of an event's first and last day, the one that was read along with this.
SELECT other.id
FROM confcrawl.held AS h
JOIN confcrawl.held AS other USING (edition_id, status)
WHERE h.id = %(id)s::numeric AND ARRAY[h.field, other.field] @> '{start,end}'
  AND (other.new ->> 'page', other.new ->> 'confirmed_at', other.answer = '')
      = (h.new ->> 'page', h.new ->> 'confirmed_at', h.answer = '')
ORDER BY abs(other.id - h.id)
LIMIT 1;

-- name: close
UPDATE confcrawl.held SET status = %(status)s WHERE id = %(id)s;
