# The studies behind docs/reproduction.md, which lists the files and where they come from:
#   snakemake --cores all --configfile config/reproduction.yaml
results: results/reproduction

cohorts:
  LUAD:
    source: local
    expression: resources/data/tcga/LUAD.counts.tsv.gz
    scale: counts
    survival: resources/data/tcga/survival.tsv.gz
    mirna: {expression: resources/data/tcga/LUAD.mirna.rpm.tsv.gz, scale: linear}
  LUSC:
    source: local
    expression: resources/data/tcga/LUSC.counts.tsv.gz
    scale: counts
    survival: resources/data/tcga/survival.tsv.gz
    mirna: {expression: resources/data/tcga/LUSC.mirna.rpm.tsv.gz, scale: linear}
  LIHC:
    source: local
    expression: resources/data/tcga/LIHC.counts.tsv.gz
    scale: counts
    survival: resources/data/tcga/LIHC_survival.txt.gz
  CHOL: {source: local, scale: counts, expression: resources/data/rnaseqdb/chol-rsem-count-tcga-t.txt.gz}
  KICH: {source: local, scale: counts, expression: resources/data/rnaseqdb/kich-rsem-count-tcga-t.txt.gz}
  READ: {source: local, scale: counts, expression: resources/data/rnaseqdb/read-rsem-count-tcga-t.txt.gz}
  GSE14520:
    source: geo
    file: resources/data/geo/GSE14520-GPL571_series_matrix.txt.gz
    annotation: resources/data/geo/platforms/GPL571_probe2symbol.tsv.gz
    tissue: {field: tissue, tumor: [Liver Tumor Tissue], normal: [Liver Non-Tumor Tissue, "*healthy*"]}
  GSE6222:
    source: geo
    file: resources/data/geo/GSE6222_rebuilt_series_matrix.txt.gz
    annotation: resources/data/geo/platforms/GPL570_probe2symbol.tsv.gz
    tissue: {field: title, tumor: ["T?-*"], normal: ["HNL-*"]}
  GSE22058:
    source: local
    expression: resources/data/geo/subsets/GSE22058-GPL6793_expr.tsv.gz
    scale: log2
    samples: resources/data/geo/subsets/GSE22058-GPL6793_samples.tsv
    tissue: {field: type, tumor: [HCC], normal: [Adjacent]}
  GSE25097:
    source: local
    expression: resources/data/geo/subsets/GSE25097_expr.tsv.gz
    scale: linear
    samples: resources/data/geo/subsets/GSE25097_samples.tsv
    tissue: {field: type, tumor: [HCC], normal: [Adjacent]}
  LIHC_1550:
    source: local
    scale: log2
    expression: resources/data/partial/LIHC_1550.expr.tsv.gz
    samples: resources/data/partial/LIHC_1550.samples.tsv
    survival: resources/data/partial/LIHC_1550.samples.tsv
  GSE14520_770:
    source: local
    scale: log2
    expression: resources/data/partial/GSE14520.expr.tsv.gz
    samples: resources/data/partial/GSE14520.samples.tsv
    survival: resources/data/partial/GSE14520.samples.tsv

references:
  ppi: {file: resources/data/string/string_v11.5_human_gt700_symbols.tsv.gz}
  gene_sets:
    go_bp: {file: resources/data/genesets/go_bp_direct.symbols.gmt.gz}
    go_cc: {file: resources/data/genesets/go_cc_direct.symbols.gmt.gz}
    go_mf: {file: resources/data/genesets/go_mf_direct.symbols.gmt.gz}
    reactome: {file: resources/data/genesets/c2.cp.reactome.v6.2.symbols.gmt}
    hallmark: {file: resources/data/genesets/h.all.v6.2.symbols.gmt}

studies:
  lung:
    cohorts: [LUAD, LUSC]
    where: {tissue: tumor}
    label: cohort
  liver:
    cohorts: [GSE14520, GSE6222]
    label: tissue
    survival: {cohorts: [LIHC]}
    validate: [LIHC]
  three_cancers:
    cohorts: [CHOL, KICH, READ]
    label: cohort
  lihc:
    cohorts: [LIHC]
    label: tissue
  liver_batches:
    cohorts: [GSE22058, GSE25097]
    label: tissue
  lung_discovered:
    cohorts: [LUAD, LUSC]
    discover: true
    methods: [hssg, fisher]
  liver_hubs:
    each: [LIHC_1550, GSE14520_770]
    outcome: OS
    signatures:
      paper_hubs: [ASPM, MELK, CCNB1, NDC80, BUB1B, NCAPG, CDK1, NUSAP1, CCNB2, TPX2]
