-- name: directory
SELECT e.id, e.acronym, e.year, e.url, e.tags, e.entry_pages, e.series, e.topics, e.phrases, e.ranks,
       (SELECT coalesce(json_agg(v), '[]')
        FROM (SELECT v.*, r.track, r.name AS round_name
              FROM confcrawl.value AS v LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
              WHERE v.edition_id = e.id ORDER BY v.id) AS v) AS stored_values,
       (SELECT jsonb_agg(to_jsonb(d)) FROM confcrawl.dispute AS d WHERE d.edition_id = e.id) AS disputes,
       (SELECT json_agg(json_build_array(round_id, entry, number, revised_at))
        FROM confcrawl.revision
        WHERE %(with_revisions)s AND edition_id = e.id) AS revisions,
       (SELECT jsonb_agg(given ORDER BY location, key) -> -1
        FROM confcrawl.source_entry
        WHERE format = %(format)s AND edition_id = e.id) AS listing
FROM confcrawl.described_edition AS e
WHERE NOT e.retired AND (%(ids)s::text[] IS NULL OR e.id = ANY(%(ids)s))
  AND (%(tags)s::text[] IS NULL OR e.tags && %(tags)s)
ORDER BY lower(e.acronym), e.year, e.id;

-- name: disputes
SELECT * FROM confcrawl.dispute WHERE edition_id = %(edition)s;
