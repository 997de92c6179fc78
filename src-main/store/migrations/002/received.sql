-- What other stations have found on the ground of one of our flights.
CREATE TABLE received_findings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  flight_id INTEGER NOT NULL REFERENCES flights DEFERRABLE INITIALLY DEFERRED,
  finding TEXT NOT NULL, -- JSON Finding
  decision TEXT CHECK (decision IN ('taken', 'overruled'))
) STRICT;
