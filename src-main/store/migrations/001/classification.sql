CREATE TABLE training_regions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
  class TEXT NOT NULL,
  outline TEXT NOT NULL -- JSON Outline, in the scene's pixels
) STRICT;

CREATE INDEX training_regions_by_scene ON training_regions (scene_id);

-- A scene's latest class map. The map and its model are files in results/.
CREATE TABLE class_maps (
  scene_id INTEGER PRIMARY KEY REFERENCES scenes ON DELETE CASCADE,
  revision TEXT NOT NULL, -- of the scene when it was classified
  file TEXT NOT NULL,
  summary TEXT NOT NULL   -- JSON ClassMapSummary
) STRICT;
