# The example: simulated cohorts that a rule writes, so it needs no network.
# Replace them with your own. config/README.md in the repository describes every key.
results: results/example
seed: 1

cohorts:
  # KIRC: {source: xena, project: KIRC}
  # GSE41804:
  #   source: geo
  #   accession: GSE41804
  #   tissue: {field: tissue, tumor: [resected liver tumor], normal: ["*non-tumor*"]}
  SIM_A:
    source: local
    simulated: true # Marks every report and figure; remove it for real data.
    expression: resources/example/SIM_A.counts.tsv # Genes by samples.
    scale: counts # Or linear, or log2.
    samples: resources/example/SIM_A.samples.tsv # sample, patient, tissue and any other fields.
    survival: resources/example/SIM_A.survival.tsv
    mirna: {expression: resources/example/SIM_A.mirna.tsv, scale: linear}
  SIM_B:
    source: local
    simulated: true
    expression: resources/example/SIM_B.counts.tsv
    scale: counts
    samples: resources/example/SIM_B.samples.tsv
    survival: resources/example/SIM_B.survival.tsv
    mirna: {expression: resources/example/SIM_B.mirna.tsv, scale: linear}
  SIM_C:
    source: local
    simulated: true
    expression: resources/example/SIM_C.log2.tsv
    scale: log2
    samples: resources/example/SIM_C.samples.tsv

# With a Xena or GEO cohort, delete this section to download STRING, MSigDB and HGNC.
references:
  ppi: {file: resources/example/simulated_interactions.tsv}
  gene_sets:
    go_bp: {file: resources/example/simulated_processes.gmt}

studies:
  # kidney: {cohorts: [KIRC], label: tissue}
  simulated_subtypes:
    cohorts: [SIM_A, SIM_B] # Joined on shared genes; each cohort is a batch.
    label: subtype # Any sample column. Or, in its place, discover: true.
    validate: [SIM_C] # Independent cohorts.
    survival: {covariates: [age]}
    ppi: {top: 100} # The default, 1,000, suits a whole genome.
    signatures: {my_genes: [SIMHUB01, SIMMARK01, SIMMARK02]} # Your own lists, judged like the rest.
  simulated_survival:
    cohorts: [SIM_A, SIM_B]
    outcome: OS # In place of a label: which genes predict survival?
    covariates: [age]
    ppi: {top: 100}
  # simulated_tissue:
  #   cohorts: [SIM_A, SIM_B]
  #   label: tissue
  #   methods: [hssg, fisher, limma] # By default all twelve.
  #   ppi: {top: 100}
