# snakemake --profile profiles/slurm
# Add your account and partition with --default-resources slurm_account=... slurm_partition=...
executor: slurm
jobs: 100
cores: 8 # The most that one job or group asks of a node.
local-cores: 2 # Downloads run on the submitting host, which has the network.
latency-wait: 60
retries: 2 # Each try doubles the rule's memory and time.

# Short jobs travel together. A group fails as one, so none spans two studies.
groups:
  - rank_genes=rankings_{study}
  - read_gene_sets=gene_sets
  - run_gsea=gsea_{study}
group-components:
  - rankings_{study}=7
  - gene_sets=6
  - gsea_{study}=6
