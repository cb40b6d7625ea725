ALTER TABLE runs ADD COLUMN kernel_file TEXT;    -- the kernel's JSON file, relative to the database's folder
ALTER TABLE runs ADD COLUMN kernel_origin TEXT;  -- JSON: what a tuned header needs of that file

-- JSON: the parameters, the FFTs and the launch. The row's problem and candidate are one of those FFTs'.
ALTER TABLE measurements ADD COLUMN variant TEXT;

DROP VIEW results;
CREATE VIEW results AS
SELECT backend, size, precision, type, direction, real_layout, real_mode, sm, implementation_id,
       elements_per_thread, ffts_per_block, shared_bytes_per_fft * ffts_per_block AS shared_memory_size,
       registers, spill_bytes, blocks_per_sm, coalesce(kernel, workload) AS workload, status, time_ns, error, device,
       kernel_file, kernel_hash, variant
FROM measurements
JOIN problems ON problems.id = problem_id
JOIN runs ON runs.id = run_id;
