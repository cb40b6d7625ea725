-- What the measurements of one sweep on one GPU have in common.
CREATE TABLE runs (
  id                   INTEGER PRIMARY KEY,
  fingerprint          INTEGER NOT NULL UNIQUE,  -- a hash of the other columns
  started              INTEGER NOT NULL,         -- milliseconds since 1970
  backend              TEXT NOT NULL,
  revision             INTEGER NOT NULL,
  compiler             TEXT NOT NULL,
  driver               TEXT NOT NULL,
  copy_bandwidth       REAL,                     -- GB/s, read plus written
  device               TEXT,                     -- null if the run only compiled
  device_sm            INTEGER,
  sm_count             INTEGER,
  kernel               TEXT,                     -- the user's kernel, if it timed one
  kernel_hash          TEXT,
  kernel_shared_bytes  INTEGER,
  kernel_bytes_per_fft INTEGER
);

CREATE TABLE problems (
  id            INTEGER PRIMARY KEY,
  size          INTEGER NOT NULL,
  precision     TEXT NOT NULL,
  type          TEXT NOT NULL,
  direction     TEXT NOT NULL,
  real_layout   TEXT NOT NULL,
  real_mode     TEXT NOT NULL,
  sm            INTEGER NOT NULL,
  executed_size INTEGER NOT NULL,
  -- Leads with the columns that readers look up by.
  UNIQUE (precision, executed_size, size, type, direction, real_layout, real_mode, sm)
);

-- Rows are only ever added.
CREATE TABLE measurements (
  id                   INTEGER PRIMARY KEY,
  problem_id           INTEGER NOT NULL REFERENCES problems,
  run_id               INTEGER NOT NULL REFERENCES runs,
  fingerprint          INTEGER NOT NULL,  -- a hash of the row and its run, so that merging twice adds nothing
  implementation_id    INTEGER NOT NULL,
  elements_per_thread  INTEGER NOT NULL,
  threads_per_fft      INTEGER NOT NULL,
  shared_bytes_per_fft INTEGER NOT NULL,
  ffts_per_block       INTEGER NOT NULL,
  workload             TEXT NOT NULL,
  status               TEXT NOT NULL,
  repeat               INTEGER NOT NULL,
  cubin_hash           INTEGER,
  batch                INTEGER,
  time_ns              REAL CHECK (time_ns > 0),
  error                REAL,
  incumbent            INTEGER,           -- its place in the record that was regenerated
  message              TEXT NOT NULL,
  registers            INTEGER,
  spill_bytes          INTEGER,
  blocks_per_sm        INTEGER,
  UNIQUE (problem_id, fingerprint),
  CHECK ((status = 'ok') = (time_ns IS NOT NULL))
);

-- The public face of the database. The tables may change from release to release; these columns stay.
CREATE VIEW results AS
SELECT backend, size, precision, type, direction, real_layout, real_mode, sm, implementation_id,
       elements_per_thread, ffts_per_block, shared_bytes_per_fft * ffts_per_block AS shared_memory_size,
       registers, spill_bytes, blocks_per_sm, coalesce(kernel, workload) AS workload, status, time_ns, error, device
FROM measurements
JOIN problems ON problems.id = problem_id
JOIN runs ON runs.id = run_id;
