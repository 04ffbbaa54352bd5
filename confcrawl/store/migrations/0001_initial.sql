-- Identity ------------------------------------------------------------------------------------------

CREATE TABLE confcrawl.edition (
    id           text PRIMARY KEY,  -- public, and never changes
    acronym      text        NOT NULL,
    year         integer     NOT NULL,
    url          text        NOT NULL,  -- editions may share one
    entry_pages  text[]      NOT NULL DEFAULT '{}',
    tags         text[]      NOT NULL DEFAULT '{}',
    settled      text[]      NOT NULL DEFAULT '{}',  -- acronym or url, once edited: a new source leaves it alone
    aliases      text[]      NOT NULL,  -- every name that it has had: lower case, letters and digits
    series       text        NOT NULL,  -- the id of the series' first edition; worked out again after each import
    series_label text,  -- a person's word: equal labels are one series, and different ones never are
    kept_apart   boolean     NOT NULL DEFAULT false,  -- split by a person, so only a person merges it
    merged_into  text REFERENCES confcrawl.edition,
    retired      boolean     NOT NULL DEFAULT false,  -- merged, or its row was deleted from the directory's table
    created_at   timestamptz NOT NULL,
    read_at      timestamptz,  -- when its site was last read
    read_from    timestamptz  -- when that visit began, by the server's own clock
);
CREATE INDEX ON confcrawl.edition (series, year);
CREATE INDEX ON confcrawl.edition USING gin (aliases) WITH (fastupdate = off);

-- For search: each alias's beginnings and endings of two to ten letters, and the tags in lower case.
CREATE FUNCTION confcrawl.handles(aliases text[], tags text[]) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY(
        SELECT unnest(ARRAY[left(alias, n), right(alias, n)]) FROM unnest(aliases) AS alias, generate_series(2, 10) AS n
        UNION SELECT lower(left(tag, 100)) FROM unnest(tags) AS tag
    )
$$;
CREATE INDEX ON confcrawl.edition USING gin (confcrawl.handles(aliases, tags)) WITH (fastupdate = off);

-- Apart from the edition, since lists and searches read all of that table.
CREATE TABLE confcrawl.description (
    edition_id text PRIMARY KEY REFERENCES confcrawl.edition,
    topics     jsonb  NOT NULL,  -- OpenAlex's, with their parents; the best first
    subjects   text[] NOT NULL,  -- their ids and all their names in lower case, for filters
    phrases    text[] NOT NULL  -- the call's key phrases
);
CREATE INDEX ON confcrawl.description USING gin (subjects) WITH (fastupdate = off);

CREATE VIEW confcrawl.described_edition AS
SELECT e.*, coalesce(d.topics, '[]') AS topics, coalesce(d.phrases, '{}') AS phrases
FROM confcrawl.edition AS e LEFT JOIN confcrawl.description AS d ON d.edition_id = e.id;

-- What search looks through, besides the names, tags and years above.
CREATE TABLE confcrawl.searchable (
    edition_id text     NOT NULL REFERENCES confcrawl.edition,
    part       text     NOT NULL CHECK (part IN ('name', 'place', 'topics', 'text')),
    texts      text     NOT NULL,  -- for snippets: JSON of each with its page's URL, which is quicker to send as text
    words      tsvector NOT NULL,
    PRIMARY KEY (edition_id, part)
);
-- Every search reads the whole pending list.
CREATE INDEX ON confcrawl.searchable USING gin (words) WITH (gin_pending_list_limit = 256);

-- Sources -------------------------------------------------------------------------------------------

-- What a file or table last said of an edition: an import applies only what has changed since.
CREATE TABLE confcrawl.source_entry (
    location      text     NOT NULL,
    key           text     NOT NULL,
    format        text     NOT NULL,
    edition_id    text     NOT NULL REFERENCES confcrawl.edition,
    first_edition text     NOT NULL REFERENCES confcrawl.edition,  -- before any merge, so that a split gives its id back
    given         jsonb    NOT NULL,  -- a Listing
    round_ids     bigint[] NOT NULL,  -- the stored round for each of the listing's
    listed        boolean  NOT NULL,  -- false once the source has dropped it, or while only `sync` has put it there
    PRIMARY KEY (location, key)
);
CREATE INDEX ON confcrawl.source_entry (edition_id);

-- What `sync` has written. If the file still has the old text afterwards, the edit was turned down.
CREATE TABLE confcrawl.offer (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    format     text NOT NULL,
    edition_id text NOT NULL REFERENCES confcrawl.edition,
    round_id   bigint,
    field      text NOT NULL,
    value      jsonb,  -- as the file then had it; null for a removal
    offered_at timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.offer (edition_id);

-- Runs ----------------------------------------------------------------------------------------------

CREATE TABLE confcrawl.run (
    id          integer PRIMARY KEY,  -- people type these, and a sequence would leap after a crash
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
    pages       integer NOT NULL DEFAULT 0,
    dates       integer NOT NULL DEFAULT 0,
    retry_at    timestamptz,  -- the host asked to be left alone until then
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
    visit_order bigint GENERATED ALWAYS AS IDENTITY,  -- runs may overlap, so their ids do not say which was later
    PRIMARY KEY (edition_id, run_id, position),
    FOREIGN KEY (run_id, edition_id) REFERENCES confcrawl.visit,
    CHECK ((snapshot IS NULL) = (outcome IS NOT NULL))
);
CREATE INDEX ON confcrawl.visit_page (snapshot);
CREATE INDEX ON confcrawl.visit_page (edition_id, visit_order);

-- What the last visit fetched and made of it. A cache: without it, a site is only read afresh.
CREATE TABLE confcrawl.site_memory (
    edition_id text PRIMARY KEY REFERENCES confcrawl.edition,
    memory     bytea NOT NULL
);
ALTER TABLE confcrawl.site_memory ALTER memory SET STORAGE EXTERNAL;

-- An edition's latest walk that proved a date, and any earlier one that a run under way is learning from.
CREATE TABLE confcrawl.walk (
    edition_id     text    NOT NULL REFERENCES confcrawl.edition,
    known_from     integer NOT NULL,  -- the number of the first run to begin after it was stored
    root           text    NOT NULL,  -- the URL of the edition's folder
    evidence_pages text[]  NOT NULL,
    links          jsonb   NOT NULL,  -- those followed: their terms, keyword score, and whether they led to a date
    PRIMARY KEY (edition_id, known_from)
);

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
    confirmed    boolean NOT NULL,  -- by the latest visit
    CHECK (num_nonnulls(day, words) = 1)
);
CREATE UNIQUE INDEX value_slot ON confcrawl.value (edition_id, coalesce(round_id, 0), field);
CREATE INDEX ON confcrawl.value (snapshot);
CREATE INDEX ON confcrawl.value (day) INCLUDE (id, edition_id, round_id, field) WHERE field IN ('abstract', 'paper');

CREATE TABLE confcrawl.change (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition_id   text        NOT NULL REFERENCES confcrawl.edition,
    round_id     bigint REFERENCES confcrawl.round,
    round_number integer,  -- its place among the main track's rounds at the time
    field        text        NOT NULL,
    kind         text        NOT NULL,
    old          jsonb,  -- the whole value, with its evidence, so that it can be put back
    new          jsonb,
    old_snapshot bytea REFERENCES confcrawl.snapshot,
    new_snapshot bytea REFERENCES confcrawl.snapshot,
    origin       text        NOT NULL,
    run_id       integer REFERENCES confcrawl.run,
    undoes       bigint UNIQUE REFERENCES confcrawl.change,
    seen_at      timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.change (edition_id, id);
CREATE INDEX ON confcrawl.change (run_id);
CREATE INDEX ON confcrawl.change (seen_at);
CREATE INDEX ON confcrawl.change (old_snapshot);
CREATE INDEX ON confcrawl.change (new_snapshot);

-- A reading that waits for a person. A rejected one stays here, so that it does not come back.
CREATE TABLE confcrawl.held (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition_id text NOT NULL REFERENCES confcrawl.edition,
    round_id   bigint REFERENCES confcrawl.round,
    round_name text NOT NULL DEFAULT '',  -- for a round that is not yet stored
    field      text NOT NULL,
    answer     text NOT NULL,  -- the day or the words; empty if the site has withdrawn the value
    new        jsonb NOT NULL,  -- for a withdrawal: only its evidence, and under "of" the value withdrawn
    snapshot   bytea REFERENCES confcrawl.snapshot,
    kind       text NOT NULL,
    reason     text NOT NULL,
    status     text NOT NULL CHECK (status IN ('open', 'accepted', 'rejected', 'lapsed')),
    run_id     integer REFERENCES confcrawl.run,  -- the first to read it; null for what an import has flagged
    seen_at    timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.held (edition_id, status);
CREATE INDEX ON confcrawl.held (run_id);
CREATE INDEX ON confcrawl.held (snapshot);

-- An edition that `discover` has found. It is numbered along with the held readings, as `review` lists both.
CREATE TABLE confcrawl.find (
    id      bigint PRIMARY KEY DEFAULT nextval('confcrawl.held_id_seq'),
    alias   text    NOT NULL,
    year    integer NOT NULL,
    find    jsonb   NOT NULL,  -- a Find
    status  text    NOT NULL CHECK (status IN ('open', 'accepted', 'rejected')),
    run_id  integer NOT NULL REFERENCES confcrawl.run,
    seen_at timestamptz NOT NULL
);
CREATE INDEX ON confcrawl.find (year);

-- An address at which `discover` has found nothing.
CREATE TABLE confcrawl.attempt (
    page     text PRIMARY KEY,
    failures integer     NOT NULL,
    tried_at timestamptz NOT NULL
);

-- The changes that each named consumer has had. Not a high-water mark: overlapping runs commit out of order.
CREATE TABLE confcrawl.delivery (
    consumer  text   NOT NULL,
    change_id bigint NOT NULL REFERENCES confcrawl.change,
    PRIMARY KEY (consumer, change_id)
);

-- How often each calendar entry has changed. It outlives the value, so that the count never starts again.
CREATE TABLE confcrawl.revision (
    edition_id text        NOT NULL REFERENCES confcrawl.edition,
    round_id   bigint      NOT NULL,  -- 0 for the event
    entry      text        NOT NULL,  -- a deadline's field, or 'event'
    content    jsonb       NOT NULL,
    number     integer     NOT NULL DEFAULT 0,
    revised_at timestamptz NOT NULL,
    PRIMARY KEY (edition_id, round_id, entry)
);

-- A row of a directory's own table, with its cells as they were last read or written.
CREATE TABLE confcrawl.directory_row (
    "table"    text    NOT NULL,
    key        text    NOT NULL,
    listing_id text    NOT NULL,
    edition_id text    NOT NULL REFERENCES confcrawl.edition,
    identity   jsonb   NOT NULL,  -- its acronym, year and URL
    cells      jsonb   NOT NULL DEFAULT '{}',
    authors    jsonb   NOT NULL DEFAULT '{}',  -- who last wrote each cell: crawl or person; none if it was there first
    round_id   bigint REFERENCES confcrawl.round,  -- the one that it shows
    deleted    boolean NOT NULL DEFAULT false,
    PRIMARY KEY ("table", key)
);
CREATE INDEX ON confcrawl.directory_row (edition_id);

CREATE FUNCTION confcrawl.refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'confcrawl.change is append-only';
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON confcrawl.change
    FOR EACH ROW EXECUTE FUNCTION confcrawl.refuse_rewrite();

-- Changes to the six dates and the place.
CREATE VIEW confcrawl.main_change AS
SELECT c.id, c.run_id, c.field, c.kind, c.old IS NOT NULL AS is_rewrite
FROM confcrawl.change AS c
LEFT JOIN confcrawl.round AS r ON r.id = c.round_id
WHERE coalesce(r.track, 'main') = 'main'
  AND c.field IN ('abstract', 'paper', 'notification', 'camera_ready', 'start', 'end', 'place');

-- Those that a directory's readers care about.
CREATE VIEW confcrawl.news AS SELECT * FROM confcrawl.main_change WHERE kind <> 'baseline';
