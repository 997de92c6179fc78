CREATE TABLE clips (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  -- The state of the file that the results came from. They are JSON, and null until computed.
  stamp TEXT NOT NULL,
  detections TEXT,
  tuning TEXT,
  study TEXT
);
