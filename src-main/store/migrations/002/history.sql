CREATE TABLE edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  about TEXT NOT NULL, -- JSON Edit
  is_undone INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What takes an edit back or, once it is undone, forward again. They are applied last first.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  edit_id INTEGER NOT NULL,
  action TEXT NOT NULL CHECK (action IN ('set', 'delete', 'restore')),
  record TEXT NOT NULL,
  record_id INTEGER NOT NULL,
  field TEXT,
  value ANY
) STRICT;

CREATE INDEX changes_by_edit ON changes (edit_id);
