CREATE TABLE libraries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  spectrum_count INTEGER NOT NULL,
  origin TEXT NOT NULL UNIQUE, -- the fingerprint of its contents
  description TEXT NOT NULL,   -- JSON SpectralLibrary, without its values
  spectra BLOB NOT NULL        -- little-endian 32-bit floats
) STRICT;

CREATE TABLE sensor_designs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  library_id INTEGER NOT NULL REFERENCES libraries ON DELETE CASCADE,
  design TEXT NOT NULL -- JSON SensorDesign
) STRICT;
