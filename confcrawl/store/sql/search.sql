-- name: ranked
-- An edition matches if the words together are its acronym, or if each word is found somewhere in it.
-- Each word counts once, by the best place in which it is found.
WITH word AS MATERIALIZED (
    SELECT word, query
    FROM unnest(%(words)s::text[]) AS word, plainto_tsquery('english', word) AS query
    WHERE to_tsvector('english', word) <> ''
), alias AS MATERIALIZED (
    SELECT DISTINCT series, unnest(aliases) AS alias FROM confcrawl.edition WHERE NOT retired
), named AS (
    SELECT a.series, name AS word, CASE WHEN a.alias = name THEN 100 ELSE 8 END AS weight
    FROM alias AS a, unnest(%(names)s::text[]) AS name
    WHERE a.alias = name OR (length(name) > 1 AND strpos(a.alias, name) > 0
                             AND (starts_with(a.alias, name) OR right(a.alias, length(name)) = name))
    UNION ALL
    -- The right letters in the wrong order are the likeliest slip.
    SELECT a.series, typo, CASE WHEN translate(typo, a.alias, '') = '' AND length(typo) = length(a.alias) THEN 7 ELSE 5 END
    FROM alias AS a, unnest(%(typos)s::text[], %(patterns)s::text[]) AS slip (typo, pattern)
    WHERE CASE WHEN abs(length(a.alias) - length(typo)) < 2 THEN a.alias ~ pattern END
), hit AS MATERIALIZED (
    SELECT e.id, word, weight FROM named JOIN confcrawl.edition AS e USING (series)
    UNION ALL
    SELECT s.edition_id, w.word, CASE s.part WHEN 'text' THEN 1 WHEN 'topics' THEN 6 ELSE 10 END
    FROM word AS w,
    -- OFFSET keeps the planner to the index; a scan would unpack every call's words.
    LATERAL (SELECT edition_id, part FROM confcrawl.searchable WHERE words @@ w.query OFFSET 0) AS s
    UNION ALL
    SELECT e.id, CASE WHEN lower(tag) = %(whole)s THEN %(name)s ELSE lower(tag) END, 6
    FROM confcrawl.edition AS e, unnest(e.tags) AS tag
    WHERE lower(tag) = ANY(%(words)s::text[]) OR lower(tag) = %(whole)s
    UNION ALL
    SELECT id, '', 1 FROM confcrawl.edition WHERE %(name)s = '' AND year = ANY(%(years)s::integer[])
), found AS MATERIALIZED (
    SELECT e.id, e.year, best, total * CASE WHEN e.year >= %(this_year)s THEN 1.0::real ELSE 0.5::real END AS score
    FROM (
        SELECT id, sum(weight) AS total, max(weight) AS best
        FROM (SELECT id, word, max(weight) AS weight FROM hit GROUP BY id, word) AS by_word
        GROUP BY id
        HAVING bool_or(word = %(name)s)
            OR count(*) FILTER (WHERE word = ANY(ARRAY(SELECT word FROM word))) = greatest((SELECT count(*) FROM word), 1)
    ) AS matched
    JOIN confcrawl.edition AS e USING (id)
    WHERE NOT e.retired AND (cardinality(%(years)s::integer[]) = 0 OR e.year = ANY(%(years)s::integer[]))
      AND (%(ids)s::text[] IS NULL OR e.id = ANY(%(ids)s)) AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s)
), emphasis AS (
    -- How much a call says of it. That takes unpacking its words, so only the leaders are asked.
    SELECT leader.id, 2 * ts_rank(s.words, (SELECT plainto_tsquery('english', string_agg(word, ' ')) FROM word)) AS bonus
    FROM (SELECT id FROM found WHERE best < 100 ORDER BY score DESC, year DESC, id LIMIT 60) AS leader
    JOIN confcrawl.searchable AS s ON s.edition_id = leader.id AND s.part = 'text'
)
SELECT json_agg(id ORDER BY score + coalesce(bonus, 0) DESC, year DESC, id) AS ids,
       bool_or(best >= 6) AS is_named
FROM found LEFT JOIN emphasis USING (id);

-- name: stems
SELECT tsvector_to_array(to_tsvector('english', %(words)s)) AS stems;

-- name: texts
SELECT edition_id, texts::text FROM confcrawl.searchable WHERE edition_id = ANY(%(ids)s) AND part = 'text';
