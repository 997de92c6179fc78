-- What was computed. One is current only while `key` is that of its method and inputs as they are now.
CREATE TABLE results (
  method TEXT NOT NULL,
  subject INTEGER NOT NULL, -- the id of its scene, view or clip; 0 for the whole project
  key TEXT NOT NULL,
  value TEXT NOT NULL, -- JSON
  PRIMARY KEY (method, subject)
) STRICT;
