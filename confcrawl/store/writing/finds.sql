-- name: aliases
SELECT id, aliases FROM confcrawl.edition WHERE NOT retired;

-- name: tags
-- A watchlist's tags are left out, so that they go when the series is no longer followed.
SELECT ARRAY(
    SELECT unnest(e.tags)
    EXCEPT SELECT unnest(w.tags) FROM confcrawl.watch AS w JOIN confcrawl.edition AS named ON named.id = w.edition_id
    WHERE named.series = e.series
    ORDER BY 1
) AS tags
FROM confcrawl.edition AS e WHERE id = %(edition)s;

-- name: add
INSERT INTO confcrawl.find (alias, year, find, status, run_id, seen_at)
VALUES (%(alias)s, %(year)s, %(find)s, %(status)s, %(run)s, %(now)s)
RETURNING id;

-- name: get
SELECT * FROM confcrawl.find WHERE id = %(id)s::numeric;

-- name: of_year
SELECT * FROM confcrawl.find WHERE year = %(year)s;

-- name: with_status
-- An edition that was there before the find is a namesake, and one of a find's own series is that very edition.
SELECT * FROM confcrawl.find AS f
WHERE status = %(status)s AND NOT (status = 'open' AND EXISTS (
    SELECT FROM confcrawl.edition AS e
    WHERE e.aliases @> ARRAY[f.alias] AND e.year = f.year AND NOT e.retired
      AND coalesce(e.series = (SELECT series FROM confcrawl.edition WHERE id = f.find ->> 'follows'),
                   e.created_at > f.seen_at OR e.url = f.find ->> 'url')))
ORDER BY id;

-- name: close
UPDATE confcrawl.find SET status = %(status)s WHERE id = %(id)s;

-- name: take_out
WITH unlisted AS (UPDATE confcrawl.source_entry SET listed = false WHERE edition_id = %(edition)s)
UPDATE confcrawl.edition SET retired = true WHERE id = %(edition)s;

-- name: held_link
SELECT id, status FROM confcrawl.held
WHERE edition_id = %(edition)s AND field = 'url' AND answer = %(url)s AND status IN ('open', 'rejected');
