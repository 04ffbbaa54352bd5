-- name: places
SELECT coalesce(json_agg(DISTINCT words), '[]') FROM confcrawl.value WHERE field = 'place';

-- name: editions_at
SELECT coalesce(json_agg(edition_id), '[]') FROM confcrawl.value WHERE field = 'place' AND words = ANY(%(places)s::text[]);

-- name: counts
SELECT v.words AS place, count(*) AS editions
FROM confcrawl.value AS v JOIN confcrawl.edition AS e ON e.id = v.edition_id
WHERE v.field = 'place' AND NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id IN (SELECT unnest(%(ids)s::text[])))
GROUP BY v.words;
