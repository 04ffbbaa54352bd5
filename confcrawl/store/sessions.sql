-- name: begin
INSERT INTO confcrawl.session (digest) VALUES (%(digest)s);

-- name: is_open
SELECT EXISTS (SELECT FROM confcrawl.session WHERE digest = %(digest)s AND created_at > now() - %(lifetime)s);

-- name: end
DELETE FROM confcrawl.session WHERE digest = %(digest)s;

-- name: forget_old
DELETE FROM confcrawl.session WHERE created_at <= now() - %(lifetime)s;
