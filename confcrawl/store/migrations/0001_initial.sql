-- Identity ------------------------------------------------------------------------------------------

-- Acronyms repeat and get renamed, so a series has an id, and any number of names.
CREATE TABLE confcrawl.series (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL
);

CREATE TABLE confcrawl.series_alias (
    alias     text   NOT NULL,  -- folded: lower case, letters and digits
    series_id bigint NOT NULL REFERENCES confcrawl.series,
    PRIMARY KEY (alias, series_id)
);

CREATE TABLE confcrawl.edition (
    id         text PRIMARY KEY,  -- public, and never changes
    series_id  bigint      NOT NULL REFERENCES confcrawl.series,
    acronym    text        NOT NULL,
    year       integer     NOT NULL,
    url        text        NOT NULL,
    url_key    text        NOT NULL,  -- equal for spellings of one URL; editions may share it
    created_at timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.edition (series_id, year);
CREATE INDEX ON confcrawl.edition (url_key, year);

-- Sources -------------------------------------------------------------------------------------------

CREATE TABLE confcrawl.source (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    format   text NOT NULL,
    location text NOT NULL UNIQUE
);

-- A source's own key for an edition, and what it last said: an import applies only what has changed since.
CREATE TABLE confcrawl.source_entry (
    source_id  bigint NOT NULL REFERENCES confcrawl.source,
    key        text   NOT NULL,
    edition_id text   NOT NULL REFERENCES confcrawl.edition,
    given      jsonb  NOT NULL,
    PRIMARY KEY (source_id, key)
);
CREATE INDEX ON confcrawl.source_entry (edition_id);
CREATE INDEX ON confcrawl.source_entry (key);

-- Runs ----------------------------------------------------------------------------------------------

CREATE TABLE confcrawl.run (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    spider      text        NOT NULL,
    version     text        NOT NULL,  -- confcrawl's
    status      text        NOT NULL,
    note        text        NOT NULL DEFAULT '',
    started_at  timestamptz NOT NULL,
    finished_at timestamptz
);

-- Made when the run starts; a null outcome means that the run never got to it.
CREATE TABLE confcrawl.visit (
    run_id      integer NOT NULL REFERENCES confcrawl.run,
    edition_id  text    NOT NULL REFERENCES confcrawl.edition,
    outcome     text,
    detail      text    NOT NULL DEFAULT '',
    dates       integer NOT NULL DEFAULT 0,
    finished_at timestamptz,
    PRIMARY KEY (run_id, edition_id)
);
CREATE INDEX ON confcrawl.visit (edition_id, run_id);

-- A page's Layout as zlib-compressed JSON, stored once however many nights it stays the same.
CREATE TABLE confcrawl.snapshot (
    digest bytea PRIMARY KEY,  -- SHA-256 of the JSON
    layout bytea NOT NULL
);
ALTER TABLE confcrawl.snapshot ALTER layout SET STORAGE EXTERNAL;

-- Each page that a visit tried: its snapshot, or why there is none.
CREATE TABLE confcrawl.visit_page (
    run_id     integer NOT NULL,
    edition_id text    NOT NULL,
    position   integer NOT NULL,
    url        text    NOT NULL,
    snapshot   bytea REFERENCES confcrawl.snapshot,
    outcome    text,
    reason     text,
    gone       boolean NOT NULL DEFAULT false,
    PRIMARY KEY (edition_id, run_id, position),
    FOREIGN KEY (run_id, edition_id) REFERENCES confcrawl.visit,
    CHECK ((snapshot IS NULL) = (outcome IS NOT NULL))
);
CREATE INDEX ON confcrawl.visit_page (snapshot);

-- Values, their evidence and their history ----------------------------------------------------------

-- Rounds are matched by name and by date, never by position, so they have ids.
CREATE TABLE confcrawl.round (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition_id text NOT NULL REFERENCES confcrawl.edition,
    track      text NOT NULL DEFAULT 'main',
    name       text NOT NULL DEFAULT ''
);
CREATE INDEX ON confcrawl.round (edition_id);

CREATE TABLE confcrawl.value (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition_id   text    NOT NULL REFERENCES confcrawl.edition,
    round_id     bigint REFERENCES confcrawl.round,  -- null for what belongs to the whole edition
    field        text    NOT NULL,
    day          date,  -- the calendar day as the source prints it
    time_of_day  time,
    zone         text,
    assumed      text[]  NOT NULL DEFAULT '{}',  -- which of those two is a default, and was not stated
    words        text,  -- for a value that is no date, such as the place
    origin       text    NOT NULL CHECK (origin IN ('import', 'crawl', 'person')),
    locked       boolean NOT NULL DEFAULT false,
    quote        text    NOT NULL,
    page         text    NOT NULL,
    confidence   double precision NOT NULL,
    snapshot     bytea REFERENCES confcrawl.snapshot,
    confirmed_at timestamptz NOT NULL,
    CHECK (num_nonnulls(day, words) = 1)
);
CREATE UNIQUE INDEX value_slot ON confcrawl.value (edition_id, coalesce(round_id, 0), field);
CREATE INDEX ON confcrawl.value (snapshot);

CREATE TABLE confcrawl.change (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition_id text        NOT NULL REFERENCES confcrawl.edition,
    round_id   bigint REFERENCES confcrawl.round,
    field      text        NOT NULL,
    kind       text        NOT NULL,
    old        jsonb,  -- the whole value, with its evidence, so that it can be put back
    new        jsonb,
    origin     text        NOT NULL,
    run_id     integer REFERENCES confcrawl.run,
    seen_at    timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.change (edition_id, id);
CREATE INDEX ON confcrawl.change (run_id);

CREATE FUNCTION confcrawl.refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'confcrawl.change is append-only';
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON confcrawl.change
    FOR EACH ROW EXECUTE FUNCTION confcrawl.refuse_rewrite();
