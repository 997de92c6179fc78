-- The analyst's links. An asset is its name; it exists while a target is linked to it.
CREATE TABLE asset_links (
  target_id INTEGER PRIMARY KEY REFERENCES targets ON DELETE CASCADE,
  asset TEXT NOT NULL
) STRICT;

CREATE TABLE weight_sets (name TEXT PRIMARY KEY, weights TEXT NOT NULL /* JSON, four shares */) STRICT;

-- Each has results/reports/<id>.pdf and .html, which are never written again.
CREATE TABLE reports (
  id TEXT PRIMARY KEY,
  saved_at TEXT NOT NULL,
  title TEXT NOT NULL,
  author TEXT NOT NULL,
  banner TEXT NOT NULL
) STRICT;
