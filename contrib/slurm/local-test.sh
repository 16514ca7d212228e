#!/bin/bash
# Runs submit.sh on a one-machine Slurm of its own, kills one task so that it is
# requeued, and compares the merged census with that of a single search.
#
#     local-test.sh PATH/TO/lifezoo [SOUPS FOR EACH TASK]
#
# It needs root, slurm-wlm, munge and iproute2. The daemons run in private
# network and process namespaces, so they reach nothing and end with the script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    if (($# < 1 || EUID != 0)); then
        echo "usage, as root: $0 PATH/TO/lifezoo [SOUPS FOR EACH TASK]" >&2
        exit 2
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    unshare --net --pid --fork --kill-child --mount-proc "$0" --inside "$work" "$(realpath "$1")" "${2:-200000}"
    exit
fi

work=$2 soups=$4 tasks=4 victim=1
here=$(dirname "$(realpath "$0")")
# Settings meant for a real cluster must not reach this one.
unset "${!SLURM_@}" "${!SBATCH_@}"
export LIFEZOO=$3 LIFEZOO_DB=$work/cluster.db SLURM_CONF=$work/slurm.conf
cd "$work"

fail() {
    echo "FAIL: $*" >&2
    tail -n 20 ./*.log run/logs/*.log >&2
    exit 1
}

# await WHAT COMMAND...: waits for the command to succeed.
await() {
    local deadline=$((SECONDS + 300))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "timed out waiting for $1"
        sleep 0.1
    done
}

job_has() { [[ $(scontrol show job "$1") == *"$2"* ]]; }
node_is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

# Only this test's processes are visible here.
kill_victim() { kill -KILL "$(pgrep --full "search .*--haul $work/run/hauls/$victim.haul")"; }

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo
    mkdir state spool
    cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=ALL Default=YES State=UP
AuthInfo=socket=$work/munge.socket,cred_expire=5
RequeueExit=137
SchedulerParameters=sched_interval=1,batch_sched_delay=0
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
CONF
    chmod 755 .
    mungekey --create --keyfile "$work/munge.key"
    munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" \
        --pid-file "$work/munged.pid" --seed-file "$work/munged.seed" >munged.log 2>&1 &
    await munged test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D -N localhost >slurmd.log 2>&1 &
    await "the node" node_is_idle
}

census() { "$LIFEZOO" export --format textcensus --db "$1"; }

start_slurm
submitted=$("$here/submit.sh" run cluster "$tasks" "$soups")
echo "$submitted"
read -r _ _ search _ _ merge _ <<<"${submitted//[,;]/}"

await "task $victim to start" kill_victim
echo "Killed task $victim."
await "the jobs to end" queue_is_empty
job_has "${search}_$victim" Restarts=1 || fail "task $victim was not requeued"
job_has "$merge" JobState=COMPLETED || fail "the merge failed"
echo "Slurm requeued task $victim, and the merge completed."
"$LIFEZOO" runs

"$LIFEZOO" search --seed cluster --soups $((tasks * soups)) --db alone.db >alone.log 2>&1
census cluster.db >cluster.csv
census alone.db >alone.csv
grep -q xs4_33 alone.csv || fail "the census is empty"
diff alone.csv cluster.csv || fail "the censuses differ"
echo "PASS: $tasks tasks gave the same census as one machine ($(grep -c '^"[^a]' cluster.csv) kinds of object)."
