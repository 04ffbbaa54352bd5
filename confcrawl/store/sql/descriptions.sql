-- name: describe
UPDATE confcrawl.edition SET topics = %(topics)s, subjects = %(subjects)s, phrases = %(phrases)s
WHERE id = %(edition)s AND (topics, phrases) IS DISTINCT FROM (%(topics)s, %(phrases)s::text[]);

-- name: is_indexed
SELECT true FROM confcrawl.searchable WHERE edition_id = %(edition)s AND part = %(part)s AND texts = %(texts)s;

-- name: index
INSERT INTO confcrawl.searchable (edition_id, part, texts, words)
VALUES (%(edition)s, %(part)s, %(texts)s, to_tsvector('english', %(words)s))
ON CONFLICT (edition_id, part) DO UPDATE SET texts = excluded.texts, words = excluded.words;

-- name: with_subjects
SELECT id FROM confcrawl.edition WHERE subjects && %(subjects)s::text[] AND NOT retired;
