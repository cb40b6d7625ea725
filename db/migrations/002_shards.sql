-- The shards whose results are here, so that `merge` can tell which are not.
CREATE TABLE shards (
  sweep    INTEGER NOT NULL,  -- a hash of the problems that the shards divide
  count    INTEGER NOT NULL CHECK (count BETWEEN 1 AND 65536),
  number   INTEGER NOT NULL CHECK (number BETWEEN 1 AND count),
  finished INTEGER NOT NULL,  -- 1 once a run of it has come to its end
  PRIMARY KEY (sweep, count, number)
);
