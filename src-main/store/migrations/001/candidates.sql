CREATE TABLE candidates (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
  revision TEXT NOT NULL, -- the scene's, when it was found
  method TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('open', 'confirmed', 'rejected')),
  target_id INTEGER REFERENCES targets ON DELETE SET NULL,
  made_target INTEGER NOT NULL DEFAULT 0, -- 1 where confirming it made that target
  found TEXT NOT NULL -- JSON Candidate
) STRICT;

CREATE INDEX candidates_by_scene ON candidates (scene_id);
CREATE INDEX candidates_by_target ON candidates (target_id);
