-- name: entry_page
-- Of the last visit that read any.
SELECT url FROM confcrawl.visit_page
WHERE edition_id = %(edition)s AND snapshot IS NOT NULL AND position = 0
ORDER BY visit_order DESC
LIMIT 1;

-- name: forget_site
-- Its pages too, or `reread` would bring their dates back.
WITH pages AS (DELETE FROM confcrawl.visit_page WHERE edition_id = %(edition)s),
     memory AS (DELETE FROM confcrawl.site_memory WHERE edition_id = %(edition)s),
     walks AS (DELETE FROM confcrawl.walk WHERE edition_id = %(edition)s),
     systems AS (DELETE FROM confcrawl.submission_system WHERE edition_id = %(edition)s),
     topics AS (DELETE FROM confcrawl.description WHERE edition_id = %(edition)s),
     texts AS (DELETE FROM confcrawl.searchable WHERE edition_id = %(edition)s AND part IN ('topics', 'text'))
UPDATE confcrawl.held SET status = 'lapsed', snapshot = NULL
WHERE edition_id = %(edition)s AND status = 'open' AND run_id IS NOT NULL;

-- name: last_imported
SELECT DISTINCT ON (round_id, field) round_id, field, new
FROM confcrawl.change
WHERE edition_id = %(edition)s AND origin = 'import'
ORDER BY round_id, field, id DESC;
