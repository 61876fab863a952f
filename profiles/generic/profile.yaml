# snakemake --profile profiles/generic
# The commands are PBS Pro's. Change them for SGE, LSF or any other scheduler.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(({resources.runtime} * 60))
# Given a job's id, prints running, success or failed. Without it, a job that the scheduler killed
# would be awaited for ever. A server that does not answer is asked again.
cluster-generic-status-cmd: |-
  status() {
    case "$(qstat -x -f "$1" 2>&1)" in
      *"job_state = F"*"Exit_status = 0"*) echo success ;;
      *"job_state = F"* | *"Unknown Job Id"*) echo failed ;;
      *"job history"*) echo "PBS keeps no job history. Ask for job_history_enable." >&2; return 1 ;;
      *"qstat: not found"* | *"qstat: command not found"*) echo "There is no qstat." >&2; return 1 ;;
      *) echo running ;;
    esac
  }; status
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 8 # The most that one job asks of a node.
local-cores: 2
latency-wait: 60
retries: 2 # Each try doubles the rule's memory and time.
