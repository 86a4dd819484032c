#!/bin/sh
#SBATCH --job-name=mpilab-grade
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=2G
#SBATCH --time=1:00:00
#
# Grades a class as a Slurm job array, a shard for each task. The last to finish writes the reports.
#
#   sbatch --array=1-8 grade.sbatch SUBMISSIONS --labs 03,05-08 --out DIR
#
# The arguments are those of `mpilab grade`. Set MPILAB if mpilab is not on the PATH.
set -eu
: "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}"
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
shards=$((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1))
exec "${MPILAB:-mpilab}" grade --shard "$shard/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
