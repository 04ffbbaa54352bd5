-- name: links
SELECT l.*, e.acronym, e.year, e.url FROM confcrawl.directory_row AS l JOIN confcrawl.edition AS e ON e.id = l.edition_id
WHERE l."table" = %(table)s;

-- name: save_link
INSERT INTO confcrawl.directory_row AS l ("table", key, listing_id, edition_id, identity)
VALUES (%(table)s, %(key)s, %(listing_id)s, %(edition_id)s, %(identity)s)
ON CONFLICT ("table", key) DO UPDATE
SET listing_id = excluded.listing_id, edition_id = excluded.edition_id, identity = excluded.identity, deleted = false,
    round_id = CASE WHEN l.edition_id = excluded.edition_id THEN l.round_id END
RETURNING *;

-- name: mark_deleted
UPDATE confcrawl.directory_row SET deleted = true
WHERE "table" = %(table)s AND NOT deleted AND key <> ALL(%(present)s::text[]);

-- name: retire
-- An edition that only a directory's table ever listed, and that none lists now.
UPDATE confcrawl.edition AS e SET retired = NOT retired
WHERE retired <> (
    NOT EXISTS (SELECT FROM confcrawl.directory_row WHERE edition_id = e.id AND NOT deleted)
    AND NOT EXISTS (SELECT FROM confcrawl.source_entry WHERE edition_id = e.id AND format <> 'directory')
) AND merged_into IS NULL AND removed IS NULL;

-- name: edition_of_listing
SELECT acronym, year, url FROM confcrawl.edition
WHERE id = coalesce((SELECT edition_id FROM confcrawl.source_entry
                     WHERE location = %(source)s AND key = 'id ' || %(id)s), %(id)s);

-- name: without_rows
SELECT id FROM confcrawl.edition AS e
WHERE NOT retired AND NOT EXISTS (SELECT FROM confcrawl.directory_row WHERE "table" = %(table)s AND edition_id = e.id);
