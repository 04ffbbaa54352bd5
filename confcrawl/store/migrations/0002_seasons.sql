-- Set when a person removes it, or its whole series. It is then retired too, and no import brings it back.
ALTER TABLE confcrawl.edition ADD removed text CHECK (removed IN ('edition', 'series'));

-- From and to where the quotation is struck out.
ALTER TABLE confcrawl.value ADD struck jsonb NOT NULL DEFAULT '[]';

-- The evidence for a deadline's time and zone, under those two keys.
ALTER TABLE confcrawl.value ADD timing jsonb NOT NULL DEFAULT '{}';
-- While its time or zone is in doubt, the earliest instant that the site may mean.
ALTER TABLE confcrawl.value ADD earliest timestamptz;

-- The words that prove a removal, which has no new value to carry them.
ALTER TABLE confcrawl.change ADD note text NOT NULL DEFAULT '';

CREATE INDEX ON confcrawl.value (words) WHERE field = 'status';

-- How many healthy visits have read it again.
ALTER TABLE confcrawl.held ADD repeats integer NOT NULL DEFAULT 0;

-- For each slot with readings in review, the earliest of them.
CREATE VIEW confcrawl.dispute AS
SELECT DISTINCT ON (edition_id, round_id, field) edition_id, round_id, field, new AS rival
FROM confcrawl.held
WHERE status = 'open'
ORDER BY edition_id, round_id, field, answer = '', answer, id;

-- The maintainer's sign-ins. A cookie counts only while its row is here.
CREATE TABLE confcrawl.session (
    digest     bytea PRIMARY KEY,  -- SHA-256 of the session's secret
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Changes to the six dates, the place and the status.
CREATE OR REPLACE VIEW confcrawl.main_change AS
SELECT c.id, c.run_id, c.field, c.kind, c.old IS NOT NULL AS is_rewrite
FROM confcrawl.change AS c
LEFT JOIN confcrawl.round AS r ON r.id = c.round_id
WHERE coalesce(r.track, 'main') = 'main'
  AND c.field IN ('abstract', 'paper', 'notification', 'camera_ready', 'start', 'end', 'place', 'status');

-- Links are ranked by the keywords alone.
ALTER TABLE confcrawl.walk DROP COLUMN links;
