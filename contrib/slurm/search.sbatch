#!/bin/bash
#SBATCH --job-name=lifezoo-search
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
#
# One task of the array: search.sbatch FOLDER SEED SOUPS [CENSUS FLAGS].
# Its soups depend on its number alone. If it is requeued, lifezoo keeps what
# the haul already holds and searches the rest.
set -euo pipefail
folder=$1 seed=$2 soups=$3 task=$SLURM_ARRAY_TASK_ID
shift 3

"${LIFEZOO:-lifezoo}" search --seed "$seed" --from $((task * soups)) --soups "$soups" \
    --workers "${SLURM_CPUS_PER_TASK:-1}" --haul "$folder/hauls/$task.haul" --format json "$@" \
    >"$folder/logs/search-$task.json"
