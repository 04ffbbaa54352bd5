-- name: unconfirm
UPDATE confcrawl.value SET confirmed = false WHERE edition_id = %(edition)s AND confirmed;

-- name: mark_read
UPDATE confcrawl.edition SET read_at = %(now)s, read_from = %(began)s WHERE id = %(edition)s;
