-- name: lexemes
SELECT word, tsvector_to_array(to_tsvector('english', word)) AS stems FROM unnest(%(words)s::text[]) AS word;

-- name: aliases
SELECT DISTINCT name
FROM unnest(%(names)s::text[]) AS name,
LATERAL (SELECT FROM confcrawl.edition WHERE aliases @> ARRAY[name] OFFSET 0) AS own;

-- name: matches
-- Each word that must be found has a bit. A hit sets those of the words that it stands for.
-- OFFSET keeps the planner to the indexes, whose worth it cannot tell here.
WITH name AS (
    SELECT * FROM unnest(%(names)s::text[], %(bits_of_names)s::integer[], %(worths)s::integer[]) AS given (name, bits, worth)
), probe AS MATERIALIZED (
    -- A text that has all the words is one hit, and not one for each. With common words that is most of them.
    SELECT plainto_tsquery('english', %(together)s) AS query, %(all_bits)s::integer AS bits, %(count)s::integer AS words
    WHERE %(count)s > 0
    UNION ALL
    SELECT plainto_tsquery('english', word) && !!plainto_tsquery('english', %(together)s), bits, 1
    FROM unnest(%(words)s::text[], %(bits_of_words)s::integer[]) AS wanted (word, bits)
    WHERE %(count)s > 1
), beginning AS MATERIALIZED (
    SELECT to_tsquery('simple', quote_literal(word) || ':*') && !!plainto_tsquery('english', word) AS query, bits
    FROM unnest(%(beginnings)s::text[], %(bits_of_beginnings)s::integer[]) AS wanted (word, bits)
), hit AS (
    -- Only these rows have a year, so grouping does the work of a join.
    SELECT id, year, 0 AS bits, 0 AS worth, 1 AS words
    FROM confcrawl.edition
    WHERE NOT retired AND (cardinality(%(years)s::integer[]) = 0 OR year = ANY(%(years)s::integer[]))
      AND (%(ids)s::text[] IS NULL OR id IN (SELECT unnest(%(ids)s::text[])))
      AND (%(tags)s::text[] IS NULL OR tags && %(tags)s)
    UNION ALL
    SELECT id, NULL, bits, worth, 1
    FROM (
        SELECT series, bits, max(worth) AS worth
        FROM name, LATERAL (SELECT series FROM confcrawl.edition WHERE aliases @> ARRAY[name] AND NOT retired OFFSET 0) AS own
        GROUP BY series, bits
    ) AS named,
    LATERAL (SELECT id FROM confcrawl.edition WHERE series = named.series OFFSET 0) AS of_series
    UNION ALL
    SELECT id, NULL, bits, 7, 1
    FROM name,
    LATERAL (
        SELECT id FROM confcrawl.edition
        WHERE confcrawl.handles(aliases, tags) @> ARRAY[name] AND NOT aliases @> ARRAY[name] OFFSET 0
    ) AS handled
    WHERE name.worth = 100
    UNION ALL
    SELECT edition_id, NULL, bits, CASE part WHEN 'text' THEN 1 WHEN 'topics' THEN 6 ELSE 10 END, words
    FROM probe, LATERAL (SELECT edition_id, part FROM confcrawl.searchable AS s WHERE s.words @@ query OFFSET 0) AS found
    UNION ALL
    SELECT edition_id, NULL, bits, 3, 1
    FROM beginning,
    LATERAL (
        SELECT edition_id FROM confcrawl.searchable AS s
        WHERE part <> 'text' AND s.words @@ query
        OFFSET 0
    ) AS begun
    UNION ALL
    SELECT edition_id, NULL, bits, 10, 1
    FROM unnest(%(places)s::text[], %(bits_of_places)s::integer[]) AS wanted (place, bits),
    LATERAL (SELECT edition_id FROM confcrawl.value WHERE field = 'place' AND words = place OFFSET 0) AS placed
), matched AS MATERIALIZED (
    SELECT id, max(year) AS year, max(worth) AS best,
           sum(worth * words) * CASE WHEN max(year) >= %(this_year)s THEN 2 ELSE 1 END AS halves
    FROM hit
    GROUP BY id
    HAVING max(year) IS NOT NULL AND bit_or(bits) = %(all_bits)s
), best AS (
    SELECT id, halves FROM matched ORDER BY halves DESC, year DESC, id COLLATE "C" LIMIT %(most)s
)
SELECT *
FROM (SELECT coalesce(json_agg(id), '[]') AS ids, (array_agg(halves))[:%(leaders)s] AS halves FROM best) AS ranked,
     (SELECT count(*) AS total, max(best) AS best FROM matched) AS counted;

-- name: emphasis
SELECT edition_id, ts_rank(words, plainto_tsquery('english', %(words)s)) AS rank
FROM confcrawl.searchable
WHERE edition_id = ANY(%(ids)s) AND part = 'text';

-- name: texts
SELECT edition_id, texts FROM confcrawl.searchable WHERE edition_id = ANY(%(ids)s) AND part = 'text';
