-- The submission system that bears a deadline out, with its evidence.
ALTER TABLE confcrawl.value ADD witness jsonb;

-- An edition's links to submission systems, and what each last said.
CREATE TABLE confcrawl.submission_system (
    edition_id text PRIMARY KEY REFERENCES confcrawl.edition,
    site       jsonb NOT NULL,  -- SiteLinks
    readings   jsonb NOT NULL  -- a SystemReading for each link
);
