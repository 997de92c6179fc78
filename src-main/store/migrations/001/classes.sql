CREATE TABLE target_groups (name TEXT PRIMARY KEY) STRICT;

CREATE TABLE classes (
  name TEXT PRIMARY KEY,
  colour TEXT NOT NULL,
  target_group TEXT REFERENCES target_groups ON UPDATE CASCADE ON DELETE SET NULL
) STRICT;

INSERT INTO target_groups VALUES ('green'), ('grey'), ('yellow');
