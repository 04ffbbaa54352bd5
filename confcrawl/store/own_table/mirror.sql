-- name: be_impatient
SET LOCAL lock_timeout = '5s';

-- name: check_constraints_now
SET CONSTRAINTS ALL IMMEDIATE;

-- name: be_patient
SET LOCAL lock_timeout TO DEFAULT;

-- name: link
SELECT * FROM confcrawl.directory_row WHERE "table" = %(table)s AND key = %(key)s AND edition_id = %(edition_id)s;

-- name: link_of_edition
SELECT * FROM confcrawl.directory_row WHERE "table" = %(table)s AND edition_id = %(edition)s AND NOT deleted;

-- name: remember
UPDATE confcrawl.directory_row SET cells = %(cells)s, authors = %(authors)s, round_id = %(round_id)s
WHERE "table" = %(table)s AND key = %(key)s;
