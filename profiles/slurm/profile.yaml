# snakemake --profile profiles/slurm
# Add your account and partition with --default-resources slurm_account=... slurm_partition=...
executor: slurm
jobs: 100
cores: 8 # The most that one job or group asks of a node.
local-cores: 2 # Downloads run on the submitting host, which has the network.
latency-wait: 60
retries: 2 # Each try doubles the rule's memory and time.

# Short jobs travel together.
groups:
  - rank_genes=rankings
  - read_gene_sets=gene_sets
  - run_gsea=gsea
group-components:
  - rankings=7
  - gene_sets=6
  - gsea=6
