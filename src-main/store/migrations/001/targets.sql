CREATE TABLE targets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
  class TEXT NOT NULL REFERENCES classes ON UPDATE CASCADE,
  note TEXT NOT NULL DEFAULT '',
  outline TEXT NOT NULL -- JSON Outline, in the scene's pixels
) STRICT;

CREATE INDEX targets_by_scene ON targets (scene_id, class);

-- Every shape that a label file has brought, so that another import neither repeats it nor undoes an edit.
CREATE TABLE imported_shapes (
  scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
  fingerprint TEXT NOT NULL,
  target_id INTEGER NOT NULL,
  PRIMARY KEY (scene_id, fingerprint)
) STRICT;
