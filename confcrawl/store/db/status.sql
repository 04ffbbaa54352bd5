-- name: status
SELECT split_part(current_setting('server_version'), ' ', 1) AS postgresql,
       (SELECT count(*) FROM confcrawl.edition) AS editions,
       (SELECT count(*) FROM confcrawl.run) AS runs,
       (SELECT count(*) FROM confcrawl.change) AS changes,
       (SELECT count(*) FROM confcrawl.held WHERE status = 'open') AS held,
       (SELECT count(*) FROM confcrawl.snapshot) AS snapshots,
       (SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
        WHERE relnamespace = 'confcrawl'::regnamespace AND relkind = 'r') AS bytes;
