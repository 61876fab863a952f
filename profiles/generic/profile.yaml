# snakemake --profile profiles/generic
# The commands are PBS Pro's. Change them for SGE, LSF or any other scheduler.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(({resources.runtime} * 60))
cluster-generic-status-cmd: status.sh # Or else a job that the scheduler killed is awaited for ever.
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 8 # The most that one job asks of a node.
local-cores: 2
latency-wait: 60
retries: 2 # Each try doubles the rule's memory and time.
