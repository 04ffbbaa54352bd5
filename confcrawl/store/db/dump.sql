-- name: plain_styles
SELECT set_config('DateStyle', 'ISO', true), set_config('TimeZone', 'UTC', true),
       set_config('extra_float_digits', '3', true), set_config('bytea_output', 'hex', true);

-- name: tables
SELECT c.relname::text AS name,
       ARRAY(SELECT attname::text FROM pg_attribute
             WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
             ORDER BY attnum) AS columns,
       ARRAY(SELECT other.relname::text FROM pg_constraint AS k JOIN pg_class AS other ON other.oid = k.confrelid
             WHERE k.conrelid = c.oid AND other.oid <> c.oid) AS refers_to
FROM pg_class AS c
WHERE c.relnamespace = 'confcrawl'::regnamespace AND c.relkind = 'r' AND c.relname = ANY(%(own)s)
ORDER BY c.relname;

-- name: has_editions
SELECT EXISTS (SELECT FROM confcrawl.edition);

-- name: is_crawling
SELECT EXISTS (
    SELECT FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 'confcrawl.run'::regclass
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
);

-- name: drops
-- The schema itself stays, since its owner may have no right to create it again.
SELECT format('DROP TABLE IF EXISTS %%s CASCADE', oid::regclass) AS drop
FROM pg_class WHERE relnamespace = 'confcrawl'::regnamespace AND relkind = 'r'
  AND (relname = ANY(%(own)s) OR relname = 'migration')
UNION ALL
SELECT format('DROP FUNCTION IF EXISTS %%s CASCADE', oid::regprocedure)
FROM pg_proc WHERE pronamespace = 'confcrawl'::regnamespace AND proname = ANY(%(own)s)
UNION ALL
-- A killed run's batches must not pass for those of a later run with its number.
SELECT 'TRUNCATE confcrawl.procrastinate_jobs CASCADE'
FROM pg_class WHERE oid = to_regclass('confcrawl.procrastinate_jobs') AND obj_description(oid, 'pg_class') LIKE 'confcrawl%%';

-- name: sequence_resets
SELECT format('SELECT setval(%%L, max(%%I)) FROM confcrawl.%%I',
              pg_get_serial_sequence(format('confcrawl.%%I', table_name), column_name), column_name, table_name) AS reset
FROM information_schema.columns
WHERE table_schema = 'confcrawl' AND is_identity = 'YES' AND table_name = ANY(%(own)s) AND table_name <> 'held'
UNION ALL
SELECT 'SELECT setval(''confcrawl.held_id_seq'', max(id)) '
       'FROM (SELECT id FROM confcrawl.held UNION SELECT id FROM confcrawl.find) AS both_kinds';
