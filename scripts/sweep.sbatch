#!/usr/bin/env bash
# Sweeps on a Slurm cluster, one task for each GPU, and merges the shards into fftune.db. Arguments go to fftune sweep.
# Submit it again after a time-out, with as many tasks, and it does what is missing.
#
#   sbatch --ntasks 8 scripts/sweep.sbatch --sizes 2..4096
#
#SBATCH --job-name=fftune
#SBATCH --ntasks=4
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=16
#SBATCH --time=4:00:00
set -euo pipefail

fftune=${FFTUNE:-fftune}
database=${FFTUNE_DB:-fftune.db}

if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "sweep.sbatch: the tasks of an array would merge too early; use --ntasks, or run fftune sweep --shard auto" >&2
  exit 2
fi

# Each node has its own cache, so that thousands of small files stay off the shared file system. The cache holds code
# that fftune runs, so a folder that another user made first is refused.
on_node='
  if [[ -z ${XDG_CACHE_HOME:-} ]]; then
    export XDG_CACHE_HOME=${TMPDIR:-/tmp}/fftune-cache-$UID
    mkdir -p -m 700 "$XDG_CACHE_HOME"
    if [[ -L $XDG_CACHE_HOME || ! -O $XDG_CACHE_HOME ]]; then
      echo "sweep.sbatch: $XDG_CACHE_HOME is not a folder of yours; set XDG_CACHE_HOME" >&2
      exit 3
    fi
  fi
  exec "$@"'

status=0
srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 --wait=0 --label bash -c "$on_node" bash \
  "$fftune" sweep "$@" --shard auto --db "${database%.db}.db" || status=$?

"$fftune" merge "${database%.db}".shard-*-of-"$SLURM_NTASKS".db --db "$database"
exit "$status"
