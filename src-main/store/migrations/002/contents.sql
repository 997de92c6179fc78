-- The bytes of an input, wherever they lie. The hashes are null until it has been read for them.
CREATE TABLE contents (id INTEGER PRIMARY KEY AUTOINCREMENT, sample_hash TEXT, whole_hash TEXT) STRICT;

CREATE INDEX contents_by_sample ON contents (sample_hash);

-- What was at a path when it was last looked at.
CREATE TABLE seen_files (
  path TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  sidecars TEXT NOT NULL, -- JSON, their stamps by name
  content_id INTEGER NOT NULL REFERENCES contents
) STRICT;

CREATE INDEX seen_files_by_content ON seen_files (content_id);
CREATE INDEX seen_files_by_stamp ON seen_files (stamp);
