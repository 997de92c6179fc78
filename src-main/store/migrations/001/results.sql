-- Computed results. One is current only while `inputs` is the fingerprint of what it was computed from.
CREATE TABLE results (
  scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
  kind TEXT NOT NULL,
  inputs TEXT NOT NULL,
  value TEXT NOT NULL, -- JSON
  PRIMARY KEY (scene_id, kind)
) STRICT;
