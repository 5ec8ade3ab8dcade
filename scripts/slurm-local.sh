#!/usr/bin/env bash
# usage: scripts/slurm-local.sh start|stop DIR
# A one-node Slurm on loopback, all of it inside DIR, for trying cluster/. It needs root and Debian's
# slurm-wlm and munge. Its clients need SLURM_CONF=DIR/slurm.conf.
set -euo pipefail
dir=$(realpath -m "$2")
export SLURM_CONF=$dir/slurm.conf

start() {
    local host
    host=$(hostname -s)
    mkdir -p "$dir/state" "$dir/spool"
    chmod 755 "$dir"
    cat >"$SLURM_CONF" <<CONF
ClusterName=gainsay
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$dir/munge.socket,cred_expire=5
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
SlurmctldLogFile=$dir/slurmctld.log
SlurmdLogFile=$dir/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=local Nodes=$host Default=YES State=UP
CONF
    mungekey --create --force --keyfile "$dir/munge.key"
    munged --force --key-file "$dir/munge.key" --socket "$dir/munge.socket" \
        --pid-file "$dir/munged.pid" --log-file "$dir/munged.log" --seed-file "$dir/munged.seed"
    slurmctld -f "$SLURM_CONF"
    slurmd -f "$SLURM_CONF"
    for _ in $(seq 60); do
        [ "$(sinfo --noheader --format=%t 2>/dev/null)" != idle ] || return 0
        sleep 1
    done
    echo "the node didn't come up; see $dir/slurmd.log" >&2
    return 1
}

stop() {
    scancel --partition=local 2>/dev/null || true
    for daemon in slurmd slurmctld munged; do
        local pid
        pid=$(cat "$dir/$daemon.pid" 2>/dev/null) || continue
        # A stale file may name someone else's process.
        grep -qaF "$dir" "/proc/$pid/cmdline" 2>/dev/null || continue
        kill "$pid"
        timeout 20 tail --pid="$pid" --sleep-interval=0.1 -f /dev/null || true
    done
}

case $1 in
start) start ;;
stop) stop ;;
*) echo "usage: $0 start|stop DIR" >&2 && exit 2 ;;
esac
