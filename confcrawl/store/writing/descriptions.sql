-- name: describe
INSERT INTO confcrawl.description (edition_id, topics, subjects, phrases)
VALUES (%(edition)s, %(topics)s, %(subjects)s, %(phrases)s)
ON CONFLICT (edition_id) DO UPDATE
SET topics = excluded.topics, subjects = excluded.subjects, phrases = excluded.phrases;

-- name: is_indexed
SELECT true FROM confcrawl.searchable WHERE edition_id = %(edition)s AND part = %(part)s AND texts = %(texts)s;

-- name: index
INSERT INTO confcrawl.searchable (edition_id, part, texts, words)
VALUES (%(edition)s, %(part)s, %(texts)s, to_tsvector('english', %(words)s))
ON CONFLICT (edition_id, part) DO UPDATE SET texts = excluded.texts, words = excluded.words;

-- name: with_subjects
SELECT coalesce(json_agg(edition_id), '[]') FROM confcrawl.description WHERE subjects && %(subjects)s::text[];
