-- name: offers
SELECT * FROM confcrawl.offer ORDER BY id;

-- name: add_offer
INSERT INTO confcrawl.offer (format, edition_id, round_id, field, value, offered_at)
VALUES (%(format)s, %(edition)s, %(round_id)s, %(field)s, %(value)s, %(now)s);
