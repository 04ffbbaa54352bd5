-- name: profiles
WITH latest AS (
    SELECT DISTINCT ON (series) series, acronym, tags, ranks
    FROM confcrawl.edition WHERE NOT retired ORDER BY series, year DESC, id
), described AS (
    SELECT DISTINCT ON (series) series, phrases, jsonb_path_query_array(topics, '$[*].name') AS topics
    FROM confcrawl.described_edition WHERE NOT retired AND (phrases <> '{}' OR topics <> '[]')
    ORDER BY series, year DESC, id
), called AS (
    SELECT e.series, array_agg(DISTINCT name) AS acronyms
    FROM confcrawl.edition AS e
    LEFT JOIN confcrawl.source_entry AS s ON s.edition_id = e.id
    CROSS JOIN unnest(ARRAY[e.acronym, s.given ->> 'acronym', s.given -> 'extras' ->> 'dblp'] || e.aliases) AS name
    WHERE NOT e.retired AND name IS NOT NULL
    GROUP BY e.series
), named AS (
    SELECT series, array_agg(words ORDER BY year DESC, words) AS names
    FROM (
        SELECT e.series, v.words, max(e.year) AS year
        FROM confcrawl.edition AS e JOIN confcrawl.value AS v ON v.edition_id = e.id AND v.field = 'name'
        WHERE NOT e.retired GROUP BY e.series, v.words
    ) AS distinct_names
    GROUP BY series
)
SELECT series, acronym, tags, ranks, acronyms, coalesce(names, '{}') AS names,
       coalesce(topics, '[]') AS topics, coalesce(phrases, '{}') AS phrases
FROM latest JOIN called USING (series) LEFT JOIN named USING (series) LEFT JOIN described USING (series)
ORDER BY series;

-- name: chosen
SELECT id, series FROM confcrawl.edition
WHERE NOT retired AND (%(ids)s::text[] IS NULL OR id = ANY(%(ids)s)) AND (%(tags)s::text[] IS NULL OR tags && %(tags)s)
ORDER BY year, id;
