#!/bin/bash
# Searches TASKS x SOUPS soups of one seed on Slurm, then merges the hauls into
# the catalogue. Submitting the same search again finishes whatever is missing.
# sbatch reads settings such as SBATCH_PARTITION and SBATCH_TIMELIMIT from the
# environment; LIFEZOO names the program and LIFEZOO_DB the catalogue.
set -euo pipefail

if (($# < 4)) || ! [[ $3 =~ ^[1-9][0-9]{0,5}$ && $4 =~ ^[1-9][0-9]{0,11}$ ]]; then
    echo "usage: $0 FOLDER SEED TASKS SOUPS [CENSUS FLAGS]" >&2
    echo "TASKS and SOUPS (for each task) are plain numbers; every node must see FOLDER." >&2
    exit 2
fi
folder=$1 seed=$2 tasks=$3 soups=$4
shift 4
here=$(dirname "$(realpath "$0")")
export LIFEZOO=${LIFEZOO:-lifezoo}

# A mistyped flag should fail here, not in every task.
if ! complaint=$("$LIFEZOO" search --seed "$seed" --soups 1 --haul /dev/null "$@" 2>&1); then
    echo "$complaint" >&2
    exit 2
fi

mkdir -p "$folder/hauls" "$folder/logs"
folder=$(realpath "$folder")
search=$(sbatch --parsable --array "0-$((tasks - 1))" --output "$folder/logs/search-%a.log" \
    "$here/search.sbatch" "$folder" "$seed" "$soups" "$@")
search=${search%%;*}
# afterany: one task that fails must not keep the others' finds out.
merge=$(sbatch --parsable --dependency "afterany:$search" --output "$folder/logs/merge.log" \
    "$here/merge.sbatch" "$folder" "$tasks")
echo "search job $search, merge job ${merge%%;*}; logs are in $folder/logs"
