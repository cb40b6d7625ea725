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

# Each node has its own cache, so that thousands of small files stay off the shared file system.
status=0
XDG_CACHE_HOME=${XDG_CACHE_HOME:-/tmp/fftune-cache-$UID} \
  srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 --wait=0 --label \
  "$fftune" sweep "$@" --shard auto --db "${database%.db}.db" || status=$?

"$fftune" merge "${database%.db}".shard-*-of-"$SLURM_NTASKS".db --db "$database"
exit "$status"
