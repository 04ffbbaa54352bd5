-- The table of an invented directory. TIDY's deadline is out of date, ORBIT's is missing, and LUMEN's has a typo.
CREATE TABLE conference (
    conf_no   integer PRIMARY KEY,
    name      text NOT NULL,
    year      integer NOT NULL,
    homepage  text NOT NULL,
    due       date,
    first_day date
);

INSERT INTO conference VALUES
    (1, 'TIDY',  2027, 'http://127.0.0.1:8100/tidy-2027/',         '2027-01-22', '2027-06-23'),
    (2, 'ORBIT', 2027, 'http://127.0.0.1:8100/shared/orbit/2027/', NULL,         NULL),
    (3, 'LUMEN', 2027, 'http://127.0.0.1:8100/lumen-2027/',        '2027-02-15', NULL);
