#!/usr/bin/env bash
# Runs a command with a private one-node Slurm on loopback, and stops that Slurm afterwards. Needs Debian, and root or
# sudo. For example: .ci/slurm.sh cargo test --workspace -- --ignored slurm
set -euo pipefail
[[ $# -gt 0 ]] || { echo "usage: $0 COMMAND [ARGS]" >&2; exit 2; }

root=()
[[ $EUID -eq 0 ]] || root=(sudo)
export PATH=$PATH:/usr/sbin

if ! command -v slurmctld slurmd sbatch munged | awk 'END { exit NR != 4 }'; then
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends slurm-wlm munge
fi

# Not under TMPDIR: every user has to reach the socket, and its path has to be short.
home=$(mktemp -d /tmp/effort-slurm.XXXXXX)
chmod 755 "$home"
export SLURM_CONF=$home/slurm.conf
daemons=()

stop() {
    local status=$? index
    if [[ ${#daemons[@]} -eq 3 ]]; then
        timeout 10 scancel --partition=private || true
    fi
    # The last to start is the first to stop, since each needs those before it.
    for ((index = ${#daemons[@]} - 1; index >= 0; index--)); do
        "${root[@]}" kill "${daemons[index]}" 2>/dev/null || true
        wait "${daemons[index]}" || true
    done
    [[ $status -eq 0 ]] || tail -n 10 "$home"/*.log >&2 || true
    "${root[@]}" rm -rf "$home"
}
trap stop EXIT

start() {
    "${root[@]}" env SLURM_CONF="$SLURM_CONF" "$(command -v "$1")" "${@:2}" >"$home/$1.log" 2>&1 &
    daemons+=($!)
}

await() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.2
    done
    echo "Slurm did not start" >&2
    exit 1
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]
}

# Below the ports that the kernel hands out, and away from those of a Slurm that the machine may have.
port=$((20000 + 2 * (RANDOM % 5000)))
cat >"$SLURM_CONF" <<EOF
ClusterName=effort
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$home/munge.socket
SlurmUser=root
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=private Nodes=localhost Default=YES State=UP
EOF

"${root[@]}" "$(command -v mungekey)" --create --keyfile="$home/munge.key"
start munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munged.pid" --seed-file="$home/munged.seed"
await test -S "$home/munge.socket"
start slurmctld -D
start slurmd -D -N localhost
await node_is_idle

# The tests submit jobs only where this is set, and so never to a real cluster.
EFFORT_PRIVATE_SLURM=1 "$@"
