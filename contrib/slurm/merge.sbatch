#!/bin/bash
#SBATCH --job-name=lifezoo-merge
#SBATCH --requeue
#
# Runs after the array: merge.sbatch FOLDER TASKS. It merges every haul there
# is, and then fails if any task did not finish.
set -euo pipefail
folder=$1 tasks=$2

"${LIFEZOO:-lifezoo}" merge "$folder/hauls"

unfinished=()
for ((task = 0; task < tasks; task++)); do
    grep -qs '"interrupted": false' "$folder/logs/search-$task.json" || unfinished+=("$task")
done
if ((${#unfinished[@]})); then
    echo "Unfinished tasks: ${unfinished[*]}. Submit the same search again to finish them." >&2
    exit 1
fi
