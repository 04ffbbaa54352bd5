-- name: closing
SELECT id, day, time_of_day, zone FROM confcrawl.value
WHERE field IN ('abstract', 'paper') AND day BETWEEN %(today)s AND %(today)s::date + 2 AND earliest IS NULL;

-- name: open
SELECT coalesce(json_agg(json_build_array(next.day, e.id, e.acronym)), '[]')::text
FROM (
    SELECT v.edition_id, greatest(min(least(v.day, (d.rival ->> 'day')::date)), %(today)s) AS day
    FROM (
        SELECT edition_id, round_id, field, day FROM confcrawl.value
        WHERE field IN ('abstract', 'paper') AND day >= %(today)s AND id <> ALL(%(closed)s::bigint[])
        UNION ALL
        -- A deadline that has passed may still be open, if its rival has not.
        SELECT edition_id, round_id, field, v.day
        FROM confcrawl.dispute AS d JOIN confcrawl.value AS v USING (edition_id, round_id, field)
        WHERE field IN ('abstract', 'paper') AND (d.rival ->> 'day')::date >= greatest(v.day + 1, %(today)s)
    ) AS v
    JOIN confcrawl.round AS r ON r.id = v.round_id
    LEFT JOIN confcrawl.dispute AS d ON (d.round_id, d.field) = (v.round_id, v.field)
    WHERE r.track = 'main'
      AND v.edition_id NOT IN (SELECT edition_id FROM confcrawl.value WHERE field = 'status' AND words = 'cancelled')
    GROUP BY v.edition_id, v.round_id
) AS next
JOIN confcrawl.edition AS e ON e.id = next.edition_id
WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
  AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s);

-- name: latest_first
SELECT json_agg(e.id ORDER BY e.year DESC, lower(e.acronym), e.id)
FROM confcrawl.edition AS e
WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
  AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s);

-- name: following
SELECT e.id
FROM confcrawl.edition AS e
WHERE e.id > %(after)s AND NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
  AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s)
ORDER BY e.id
LIMIT %(most)s;

-- name: with_days_ahead
SELECT coalesce(json_agg(DISTINCT v.edition_id), '[]')
FROM (
    SELECT edition_id, round_id, field, day FROM confcrawl.value
    UNION ALL
    SELECT edition_id, round_id, field, (d.rival ->> 'day')::date
    FROM confcrawl.dispute AS d JOIN confcrawl.value USING (edition_id, round_id, field)
) AS v
LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
WHERE v.day >= %(today)s AND coalesce(r.track, 'main') = 'main'
  AND v.field = ANY(%(fields)s);

-- name: tags
SELECT min(tag) AS name, count(*) AS editions
FROM confcrawl.edition AS e, unnest(e.tags) AS tag
WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
GROUP BY lower(tag)
ORDER BY 2 DESC, 1;

-- name: ranks
SELECT concat(key, '-', value) AS name, count(*) AS editions
FROM confcrawl.edition AS e, jsonb_each_text(e.ranks)
WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
GROUP BY key, value
ORDER BY key <> 'CORE', key, left(value, 1), length(value) DESC, value;

-- name: topics
WITH own AS MATERIALIZED (
    SELECT e.id, topic ->> 'name' AS name, topic ->> 'subfield' AS subfield
    FROM confcrawl.described_edition AS e, jsonb_array_elements(e.topics) AS topic
    WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
)
SELECT subfield AS name, count(*) AS editions, '' AS parent
FROM (SELECT DISTINCT id, subfield FROM own) AS once GROUP BY subfield
UNION ALL
SELECT name, count(*), subfield FROM own GROUP BY name, subfield
ORDER BY 2 DESC, 1;

-- name: extensions
SELECT DISTINCT ON (c.round_id, c.field) c.round_id, c.field, (c.old ->> 'day')::date AS was
FROM confcrawl.change AS c
JOIN confcrawl.value AS v ON (v.edition_id, v.round_id, v.field) = (c.edition_id, c.round_id, c.field)
WHERE c.edition_id = ANY(%(ids)s) AND c.kind = 'extended'
  AND (c.new ->> 'day')::date = v.day AND (c.old ->> 'day')::date < v.day
  AND NOT EXISTS (SELECT FROM confcrawl.change AS u WHERE u.undoes = c.id)
ORDER BY c.round_id, c.field, c.id DESC;

-- name: state
SELECT txid_current_snapshot()::text;
