-- A problem may be a convolution, run on a cluster, or have lengths. SQLite cannot widen a constraint in place.
DROP VIEW results;
CREATE TEMP TABLE earlier_problems AS SELECT * FROM problems;
DROP TABLE problems;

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
  convolution   INTEGER NOT NULL DEFAULT 0,
  cluster       INTEGER NOT NULL DEFAULT 0,
  input_length  INTEGER NOT NULL DEFAULT 0,  -- 0 for the whole, since two nulls would not count as the same
  output_length INTEGER NOT NULL DEFAULT 0,
  -- Leads with the columns that readers look up by.
  UNIQUE (precision, executed_size, size, type, direction, real_layout, real_mode, sm, convolution, cluster,
          input_length, output_length)
);
INSERT INTO problems (id, size, precision, type, direction, real_layout, real_mode, sm, executed_size)
SELECT id, size, precision, type, direction, real_layout, real_mode, sm, executed_size FROM earlier_problems;
DROP TABLE earlier_problems;

CREATE VIEW results AS
SELECT backend, size, precision, type, direction, real_layout, real_mode, sm, implementation_id,
       elements_per_thread, ffts_per_block, shared_bytes_per_fft * ffts_per_block AS shared_memory_size,
       registers, spill_bytes, blocks_per_sm, coalesce(kernel, workload) AS workload, status, time_ns, error, device,
       kernel_file, kernel_hash, variant,
       convolution, cluster, nullif(input_length, 0) AS input_length, nullif(output_length, 0) AS output_length
FROM measurements
JOIN problems ON problems.id = problem_id
JOIN runs ON runs.id = run_id;
