# The studies of both papers, from the public services:
#   snakemake --cores all --configfile config/papers.yaml
results: results/papers

cohorts:
  # The HSSG paper's sample counts fit the TCGA hub for RNA and the GDC hub for miRNA.
  LUAD: {source: xena, project: LUAD, mirna: {hub: gdc}}
  LUSC: {source: xena, project: LUSC, mirna: {hub: gdc}}
  STAD: {source: xena, project: STAD}
  COAD: {source: xena, project: COAD}
  THCA: {source: xena, project: THCA}
  LIHC: {source: xena, project: LIHC}

  GSE41804:
    source: geo
    accession: GSE41804
    tissue: {field: tissue, tumor: [resected liver tumor], normal: [resected non-tumor liver tissue]}
    # The titles number each genotype's samples, as "major HCC1" and "major non-tumor1". That equal
    # numbers mean one patient is inferred from them.
    patient: {field: title, pattern: '(?P<genotype>major|minor) \D+(?P<number>\d+)'}
  # UNCONFIRMED: the sample fields of the next four series have not been seen. The patterns take
  # only plain cases; other samples are left out and listed, and a series with none stops the run.
  # To see the real fields: snakemake fields --cores 1 --configfile config/papers.yaml
  GSE69715:
    source: geo
    accession: GSE69715
    tissue: &unconfirmed
      field: source_name
      tumor: [HCC, HCC tissue, hepatocellular carcinoma, tumor, tumor tissue, liver tumor, liver tumor tissue]
      normal: ["non-tumor*", "nontumor*", "adjacent non-tumor*", "adjacent normal*", "normal liver*"]
  GSE90653: {source: geo, accession: GSE90653, platform: GPL570, tissue: *unconfirmed}
  GSE98383: {source: geo, accession: GSE98383, tissue: *unconfirmed}
  GSE107170: {source: geo, accession: GSE107170, tissue: *unconfirmed}

references:
  # The liver paper names no version or score; 400 is STRING's own default.
  ppi: {source: string, version: "12.0", min_score: 400}
  gene_sets:
    go_bp: {source: msigdb}
    go_cc: {source: msigdb}
    go_mf: {source: msigdb}
    hallmark: {source: msigdb}
    kegg: {source: msigdb} # KEGG's own terms of use apply.

studies:
  lung:
    cohorts: [LUAD, LUSC]
    label: cohort
    methods: &rivals [random, limma, variance, kruskal, entropy, random_forest]
  three_cancers: {cohorts: [STAD, COAD, THCA], label: cohort, methods: *rivals}
  thyroid: {cohorts: [THCA], label: tissue, methods: [limma]}
  liver:
    cohorts: [GSE41804, GSE69715, GSE90653, GSE98383, GSE107170]
    label: tissue
    methods: [wgcna, lasso, relieff, random_forest]
    ppi: {ease: true} # The paper filters by DAVID.
    enrichment: {ease: true}
    survival: {cohorts: [LIHC], horizon_years: 5}
    validate: [LIHC]
