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
