-- name: editions
-- All the editions of each series that has a chosen one.
WITH chosen AS (
    SELECT DISTINCT series FROM confcrawl.edition
    WHERE NOT retired AND (%(ids)s::text[] IS NULL OR id = ANY(%(ids)s))
      AND (%(tags)s::text[] IS NULL OR tags && %(tags)s)
), flagged AS (
    -- An imported date that looks wrong counts as its likely date, or not at all if there is none.
    SELECT round_id, field, (new ->> 'day')::date AS likely
    FROM confcrawl.held WHERE status = 'open' AND reason = ANY(%(flags)s)
), paper AS (
    SELECT v.edition_id, coalesce(flagged.likely, v.day) AS day,
           -- Null unless it was known before it fell and looked at afterwards: else only extensions would be seen.
           CASE WHEN own.known_in_time AND (own.extended > 0 OR (e.read_at AT TIME ZONE 'UTC')::date >= v.day)
               -- An extension that the site took back is none.
               THEN greatest(least(own.extended, v.day - own.extended_from), 0)
           END AS extended_by
    FROM confcrawl.value AS v
    JOIN confcrawl.edition AS e ON e.id = v.edition_id
    JOIN confcrawl.round AS r ON r.id = v.round_id
    LEFT JOIN flagged ON (flagged.round_id, flagged.field) = (v.round_id, v.field),
    LATERAL (
        SELECT bool_or((c.seen_at AT TIME ZONE 'UTC')::date <= (c.new ->> 'day')::date) AS known_in_time,
               coalesce(sum((c.new ->> 'day')::date - (c.old ->> 'day')::date) FILTER (WHERE c.kind = 'extended'), 0) AS extended,
               min((c.old ->> 'day')::date) FILTER (WHERE c.kind = 'extended') AS extended_from
        FROM confcrawl.change AS c
        WHERE c.edition_id = v.edition_id AND c.round_id = v.round_id AND c.field = 'paper' AND c.origin <> 'merge'
          AND c.undoes IS NULL AND NOT EXISTS (SELECT FROM confcrawl.change AS u WHERE u.undoes = c.id)
    ) AS own
    WHERE v.field = 'paper' AND r.track = 'main' AND e.series IN (TABLE chosen)
      AND (flagged.field IS NULL OR flagged.likely IS NOT NULL)
)
SELECT e.id, e.acronym, e.year, e.url, e.tags, e.entry_pages, e.series, e.topics, e.phrases, e.ranks,
       coalesce(papers.days, '{}') AS papers, papers.extended_by, others.*, revisions.*
FROM confcrawl.described_edition AS e
LEFT JOIN (
    SELECT edition_id, array_agg(day) AS days, max(extended_by) AS extended_by FROM paper GROUP BY edition_id
) AS papers ON papers.edition_id = e.id,
LATERAL (
    SELECT max(CASE WHEN flagged.field IS NULL THEN v.day ELSE flagged.likely END)
               FILTER (WHERE v.field = 'abstract' AND r.track = 'main') AS last_abstract,
           max(v.day) FILTER (WHERE v.field = 'start' AND v.round_id IS NULL) AS start
    FROM confcrawl.value AS v
    LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
    LEFT JOIN flagged ON (flagged.round_id, flagged.field) = (v.round_id, v.field)
    WHERE v.edition_id = e.id
) AS others,
LATERAL (
    SELECT count(*) AS revisions, greatest(max(seen_at), e.created_at) AS revised_at
    FROM confcrawl.change
    WHERE edition_id = e.id AND field IN ('paper', 'start')
) AS revisions
WHERE NOT e.retired AND e.series IN (TABLE chosen)
ORDER BY e.series, e.year, e.id;
