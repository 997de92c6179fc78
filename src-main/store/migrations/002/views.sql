CREATE TABLE target_groups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE classes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  colour TEXT NOT NULL,
  target_group TEXT
) STRICT;

CREATE TABLE objects (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE) STRICT;

-- An object as one search found it. Its views point here.
CREATE TABLE sightings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  list TEXT, -- null on the list of its views' flight; otherwise the name of another list
  number INTEGER NOT NULL,
  figures TEXT -- JSON ObjectFigures; null where no search has found it
) STRICT;

CREATE TABLE views (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes DEFERRABLE INITIALLY DEFERRED,
  origin TEXT NOT NULL CHECK (origin IN ('drawn', 'imported', 'detected')),
  verdict TEXT NOT NULL CHECK (verdict IN ('open', 'confirmed', 'rejected')),
  class TEXT, -- null until it is first confirmed
  note TEXT NOT NULL DEFAULT '',
  outline TEXT NOT NULL, -- JSON Outline, in the prepared scene's pixels
  object_id INTEGER REFERENCES objects DEFERRABLE INITIALLY DEFERRED,
  sighting_id INTEGER REFERENCES sightings DEFERRABLE INITIALLY DEFERRED,
  -- What the analyst said of the thing in it; null until then. Views keep these, since most objects are linked unasked.
  kind TEXT,
  is_own INTEGER,
  labelled TEXT, -- JSON LabelledShape: as its scene's label file last gave it
  search TEXT,   -- JSON Search: the last search that found it
  found TEXT,    -- JSON: what that search measured
  is_removed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX views_by_scene ON views (scene_id, verdict, is_removed, class);
CREATE INDEX views_by_object ON views (object_id);
CREATE INDEX views_by_sighting ON views (sighting_id);

CREATE TABLE training_regions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes DEFERRABLE INITIALLY DEFERRED,
  class TEXT NOT NULL,
  outline TEXT NOT NULL
) STRICT;

CREATE INDEX regions_by_scene ON training_regions (scene_id);
