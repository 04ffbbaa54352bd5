-- name: directory
SELECT e.id, e.acronym, e.year, e.url, e.tags, e.entry_pages, e.series, e.topics, e.phrases,
       (SELECT coalesce(jsonb_agg(to_jsonb(v) || jsonb_build_object('track', r.track, 'round_name', r.name) ORDER BY v.id), '[]')
        FROM confcrawl.value AS v
        LEFT JOIN confcrawl.round AS r ON r.id = v.round_id
        WHERE v.edition_id = e.id) AS stored_values,
       (SELECT jsonb_agg(to_jsonb(d)) FROM confcrawl.dispute AS d WHERE d.edition_id = e.id) AS disputes,
       (SELECT jsonb_agg(jsonb_build_array(round_id, entry, number, revised_at))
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
