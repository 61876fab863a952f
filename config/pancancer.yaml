# Two questions, each put to all 33 TCGA cancers, from UCSC Xena:
#   snakemake --cores all --configfile config/pancancer.yaml
# docs/series.md describes the results.
results: results/pancancer

studies:
  tumor: {each: TCGA, label: tissue}
  os: {each: TCGA, outcome: OS, covariates: [stage, age]}
