CREATE TABLE settings (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, value TEXT NOT NULL /* JSON */) STRICT;

-- What the app notes for itself, such as a run that was left unfinished. It is no edit, and is never undone.
CREATE TABLE bookmarks (name TEXT PRIMARY KEY, value TEXT NOT NULL /* JSON */) STRICT;

CREATE TABLE weight_sets (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, weights TEXT NOT NULL /* JSON */) STRICT;

ALTER TABLE models ADD is_removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE libraries ADD is_removed INTEGER NOT NULL DEFAULT 0;
