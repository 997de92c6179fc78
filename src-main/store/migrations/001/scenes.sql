CREATE TABLE scenes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  flight TEXT NOT NULL,
  season TEXT,
  area TEXT,
  site TEXT NOT NULL,
  captured_at TEXT,
  revision TEXT NOT NULL, -- the fingerprint of `source`
  source TEXT NOT NULL,   -- JSON SourceDescription
  info TEXT NOT NULL      -- JSON RasterInfo
) STRICT;
