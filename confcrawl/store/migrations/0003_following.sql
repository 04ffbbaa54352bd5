-- Each ranking's grade, such as {"CORE": "A*"}. The next import adds those that were not kept as tags.
ALTER TABLE confcrawl.edition ADD ranks jsonb NOT NULL DEFAULT '{}';
UPDATE confcrawl.edition AS e
SET ranks = (SELECT coalesce(jsonb_object_agg(split_part(tag, '-', 1), split_part(tag, '-', 2)), '{}')
             FROM unnest(e.tags) AS tag WHERE tag ~ '^(CCF|CORE)-(A\*|[A-C])$');

DROP VIEW confcrawl.described_edition;
CREATE VIEW confcrawl.described_edition AS
SELECT e.*, coalesce(d.topics, '[]') AS topics, coalesce(d.phrases, '{}') AS phrases
FROM confcrawl.edition AS e LEFT JOIN confcrawl.description AS d ON d.edition_id = e.id;

-- A table's row that names a series. Its tags and ranks hold for every edition of that series.
CREATE TABLE confcrawl.watch (
    location   text   NOT NULL,
    name       text   NOT NULL,
    edition_id text   NOT NULL REFERENCES confcrawl.edition,  -- one of the series, whose own id may change
    tags       text[] NOT NULL,
    ranks      jsonb  NOT NULL,
    PRIMARY KEY (location, name)
);

CREATE INDEX ON confcrawl.edition USING gin (ranks jsonb_path_ops) WITH (fastupdate = off);
CREATE INDEX ON confcrawl.edition (id) WHERE retired;

-- For the filter by country, and for searching by the beginning of a word.
CREATE INDEX ON confcrawl.value (words) INCLUDE (edition_id) WHERE field = 'place';
CREATE INDEX ON confcrawl.searchable USING gin (words) WITH (fastupdate = off) WHERE part <> 'text';

-- An entry of the NOTIFY setting. Its URL is a secret, and is never stored.
CREATE TABLE confcrawl.target (
    id          text PRIMARY KEY,
    label       text        NOT NULL,
    since       timestamptz NOT NULL,  -- nothing before this is still to be sent
    failure     text        NOT NULL DEFAULT '',  -- of the latest attempt
    failed_at   timestamptz
);

-- What each target has taken: a change, a call, a reminder or a report.
CREATE TABLE confcrawl.alert (
    target  text        NOT NULL REFERENCES confcrawl.target,
    key     text        NOT NULL,
    sent_at timestamptz NOT NULL,
    PRIMARY KEY (target, key)
);
