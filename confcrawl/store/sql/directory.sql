-- name: find_table
SELECT c.oid, n.nspname::text AS schema, c.relname::text AS name
FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
WHERE c.oid = to_regclass(%(name)s) AND c.relkind IN ('r', 'p', 'v', 'f')
  AND NOT (n.nspname = 'confcrawl' AND c.relname = ANY(%(own)s));

-- name: columns
SELECT a.attname::text AS name,
       CASE WHEN t.typcategory = 'S' THEN 'text' ELSE coalesce(base.typname, t.typname)::text END AS type,
       NOT a.attnotnull AS nullable,
       a.atthasdef OR a.attidentity <> '' AS has_default,
       a.attgenerated = '' AND pg_column_is_updatable(a.attrelid, a.attnum, true) AS is_writable,
       has_column_privilege(a.attrelid, a.attnum, 'SELECT') AS may_select,
       has_column_privilege(a.attrelid, a.attnum, 'UPDATE') AS may_update,
       has_column_privilege(a.attrelid, a.attnum, 'INSERT') AS may_insert
FROM pg_attribute AS a
JOIN pg_type AS t ON t.oid = a.atttypid
LEFT JOIN pg_type AS base ON base.oid = t.typbasetype
WHERE a.attrelid = %(oid)s AND a.attnum > 0 AND NOT a.attisdropped
ORDER BY a.attnum;

-- name: be_impatient
SET LOCAL lock_timeout = '5s';

-- name: check_constraints_now
SET CONSTRAINTS ALL IMMEDIATE;

-- name: be_patient
SET LOCAL lock_timeout TO DEFAULT;

-- name: links
SELECT l.*, e.acronym, e.year, e.url FROM confcrawl.directory_row AS l JOIN confcrawl.edition AS e ON e.id = l.edition_id
WHERE l."table" = %(table)s;

-- name: link
SELECT * FROM confcrawl.directory_row WHERE "table" = %(table)s AND key = %(key)s AND edition_id = %(edition_id)s;

-- name: link_of_edition
SELECT * FROM confcrawl.directory_row WHERE "table" = %(table)s AND edition_id = %(edition)s AND NOT deleted;

-- name: save_link
INSERT INTO confcrawl.directory_row AS l ("table", key, listing_id, edition_id, identity)
VALUES (%(table)s, %(key)s, %(listing_id)s, %(edition_id)s, %(identity)s)
ON CONFLICT ("table", key) DO UPDATE
SET listing_id = excluded.listing_id, edition_id = excluded.edition_id, identity = excluded.identity, deleted = false,
    round_id = CASE WHEN l.edition_id = excluded.edition_id THEN l.round_id END
RETURNING *;

-- name: remember
UPDATE confcrawl.directory_row SET cells = %(cells)s, authors = %(authors)s, round_id = %(round_id)s
WHERE "table" = %(table)s AND key = %(key)s;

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
