CREATE TABLE flights (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  dated_at TEXT, -- the analyst's; without it a flight starts with its earliest scene
  height_m REAL,
  light TEXT NOT NULL DEFAULT '',
  weather TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE scenes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  flight_id INTEGER NOT NULL REFERENCES flights DEFERRABLE INITIALLY DEFERRED,
  name TEXT NOT NULL,
  season TEXT,
  area TEXT,
  site TEXT NOT NULL,
  captured_at TEXT,
  clues TEXT NOT NULL,       -- JSON FlightClues
  gsd REAL,                  -- from a gsd.yaml, m
  preparation TEXT NOT NULL, -- JSON Preparation
  info TEXT NOT NULL,        -- JSON RasterInfo, as prepared
  revision TEXT NOT NULL,
  is_removed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX scenes_by_flight ON scenes (flight_id, is_removed, captured_at);

-- In the order of their ids, which is that of the bands.
CREATE TABLE scene_files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes DEFERRABLE INITIALLY DEFERRED,
  path TEXT NOT NULL, -- relative where the file is in the project's folder
  role TEXT,
  content_id INTEGER NOT NULL REFERENCES contents
) STRICT;

CREATE INDEX scene_files_by_scene ON scene_files (scene_id);
CREATE INDEX scene_files_by_content ON scene_files (content_id);
CREATE INDEX scene_files_by_path ON scene_files (path);

CREATE TABLE clips (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL,
  content_id INTEGER NOT NULL REFERENCES contents,
  is_removed INTEGER NOT NULL DEFAULT 0
) STRICT;
