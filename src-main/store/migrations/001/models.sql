-- Band predictors. Each is a file in results/. An id is never used again, so it keys a model's cached results.
CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  created_at TEXT NOT NULL,
  file TEXT NOT NULL,
  summary TEXT NOT NULL -- JSON
) STRICT;
