$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of a hubsieve run. config/README.md shows them in use.
type: object
additionalProperties: false
required: [cohorts]
properties:
  results: {$ref: "#/$defs/path", default: results, description: The folder for all outputs.}
  cache: {$ref: "#/$defs/path", default: resources, description: The folder for downloads.}
  seed: {type: integer, minimum: 0, maximum: 4294967295, default: 1, description: Fixes every random draw.}
  cohorts:
    description: Data sources by name.
    type: object
    minProperties: 1
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      required: [source]
      properties: {source: {enum: [local, geo, xena]}}
      allOf:
        - {if: {required: [source], properties: {source: {const: local}}}, then: {$ref: "#/$defs/local"}}
        - {if: {required: [source], properties: {source: {const: geo}}}, then: {$ref: "#/$defs/geo"}}
        - {if: {required: [source], properties: {source: {const: xena}}}, then: {$ref: "#/$defs/xena"}}
  studies:
    description: Questions by name.
    type: object
    default: {}
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/study"}
  references:
    description: If absent while a cohort is downloaded, STRING, MSigDB and HGNC are downloaded too.
    type: object
    additionalProperties: false
    properties:
      ppi: {$ref: "#/$defs/ppi"}
      gene_sets:
        description: Collections by name. The one named go_bp filters the protein network's genes.
        type: object
        default: {}
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/gene_sets"}
      symbols:
        description: HGNC's table, or false. By default it is downloaded if anything else is.
        type: [object, boolean]
        additionalProperties: false
        properties:
          file: {$ref: "#/$defs/path"}
          source: {enum: [hgnc]}
          release: {type: string, pattern: '^\d{4}-\d\d-\d\d$', description: "A quarterly release, such as '2026-10-06'."}
          sha256: {$ref: "#/$defs/sha256"}
  services:
    description: Base URLs, for mirrors.
    type: object
    default: {}
    additionalProperties: false
    properties:
      xena_tcga: {$ref: "#/$defs/url", default: "https://tcga-xena-hub.s3.us-east-1.amazonaws.com"}
      xena_gdc: {$ref: "#/$defs/url", default: "https://gdc-hub.s3.us-east-1.amazonaws.com"}
      geo_ftp: {$ref: "#/$defs/url", default: "https://ftp.ncbi.nlm.nih.gov"}
      geo_web: {$ref: "#/$defs/url", default: "https://www.ncbi.nlm.nih.gov"}
      string: {$ref: "#/$defs/url", default: "https://stringdb-downloads.org"}
      msigdb: {$ref: "#/$defs/url", default: "https://data.broadinstitute.org"}
      enrichr: {$ref: "#/$defs/url", default: "https://maayanlab.cloud"}
      hgnc: {$ref: "#/$defs/url", default: "https://storage.googleapis.com"}
      retry_seconds: {type: number, minimum: 0, default: 2, description: The first wait between tries; it doubles.}

$defs:
  name: {type: string, maxLength: 60, pattern: '^\w+([-.]\w+)*$(?!\n)', description: "Use letters, digits and _, with - or . only between them."}
  names: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  word: {type: string, pattern: '^\w+([-.]\w+)*$', description: "Use letters, digits, _, - and ."}
  path: {type: string, pattern: '^[^{}<>]+$', description: "Give a path without braces or angle brackets."}
  url: {type: string, pattern: "^https?://", description: "Give an http or https address."}
  values: {type: array, items: {type: string}}
  scale: {enum: [counts, linear, log2], description: What the values are.}
  samples_in: {enum: [columns, rows], description: Needed only if the names do not show it.}
  sha256:
    description: Checksums that downloads must have, by role.
    type: object
    propertyNames: {enum: [expression, samples, survival, mirna, annotation, series, counts, file, info]}
    additionalProperties: {type: string, pattern: "^[0-9a-fA-F]{64}$", description: Give 64 hexadecimal digits.}
  tissue:
    description: Case-blind glob patterns that tell tumour from normal in a sample field.
    type: object
    additionalProperties: false
    required: [field]
    properties:
      field: {type: string}
      tumor: {$ref: "#/$defs/values", default: []}
      normal: {$ref: "#/$defs/values", default: []}
  patient:
    description: The sample field that names the patient, and a regular expression for the part that does.
    type: object
    additionalProperties: false
    required: [field]
    properties: {field: {type: string}, pattern: {type: string, format: regex}}
  follow_up:
    description: A survival table, or its details. Without a file, the sample fields hold the data.
    type: object
    x-shorthand: file
    additionalProperties: false
    dependentRequired: {event: [censored], censored: [event]}
    properties:
      file: {$ref: "#/$defs/path"}
      time: {type: string, description: The column of times.}
      status: {type: string, description: The column of statuses.}
      unit: {enum: [days, months, years], description: "By default what the column's name says, else days."}
      event: {$ref: "#/$defs/values", description: The statuses that mean an event.}
      censored: {$ref: "#/$defs/values", description: The statuses that mean none.}
  flag: {type: boolean, default: false}

  local:
    additionalProperties: false
    required: [expression, scale]
    properties:
      source: true
      expression: {$ref: "#/$defs/path", description: A matrix of genes and samples.}
      scale: {$ref: "#/$defs/scale"}
      log2_offset: {type: number, exclusiveMinimum: 0, description: "The file holds log2(x + this), with x on the given scale."}
      round_counts: {$ref: "#/$defs/flag", description: Round estimated counts so that DESeq2 takes them.}
      samples_in: {$ref: "#/$defs/samples_in"}
      samples: {$ref: "#/$defs/path", description: A table of sample fields.}
      annotation: {$ref: "#/$defs/path", description: A table from the matrix's ids to gene symbols.}
      survival: {$ref: "#/$defs/follow_up"}
      tissue: {$ref: "#/$defs/tissue"}
      patient: {$ref: "#/$defs/patient"}
      simulated: {$ref: "#/$defs/flag", description: Mark every report and figure as simulated.}
      mirna:
        type: object
        additionalProperties: false
        required: [expression, scale]
        properties:
          expression: {$ref: "#/$defs/path"}
          scale: {$ref: "#/$defs/scale"}
          samples_in: {$ref: "#/$defs/samples_in"}
  geo:
    additionalProperties: false
    properties:
      source: true
      accession: {type: string, pattern: '^GSE\d+$', x-case: upper, description: Give a series such as GSE41804.}
      file: {$ref: "#/$defs/path", description: A series matrix on disk.}
      platform: {type: string, pattern: '^GPL\d+$', x-case: upper, description: Give a platform such as GPL570.}
      annotation: {$ref: "#/$defs/path", description: By default the platform's is downloaded.}
      counts: {$ref: "#/$defs/path", description: Values for a series whose matrix has none.}
      scale: {$ref: "#/$defs/scale", description: By default found by GEO2R's rule.}
      round_counts: {$ref: "#/$defs/flag"}
      samples_in: {$ref: "#/$defs/samples_in"}
      samples: {$ref: "#/$defs/path", description: More sample fields.}
      survival: {$ref: "#/$defs/follow_up"}
      tissue: {$ref: "#/$defs/tissue"}
      patient: {$ref: "#/$defs/patient"}
      simulated: {$ref: "#/$defs/flag"}
      sha256: {$ref: "#/$defs/sha256"}
  xena:
    additionalProperties: false
    required: [project]
    properties:
      source: true
      project: {type: string, pattern: "^(TCGA-)?[A-Z]+$", x-case: upper, description: Give a TCGA project such as KIRC.}
      hub: {enum: [tcga, gdc], default: tcga}
      dataset: {type: string, description: "HiSeqV2 on the TCGA hub; star_counts, star_tpm, star_fpkm or star_fpkm-uq on GDC's."}
      mirna:
        description: true, or the hub to take it from.
        type: [boolean, object]
        additionalProperties: false
        properties: {hub: {enum: [tcga, gdc]}}
      samples: {$ref: "#/$defs/path", description: Sample fields in place of Xena's clinical table.}
      tissue: {$ref: "#/$defs/tissue"}
      simulated: {$ref: "#/$defs/flag"}
      sha256: {$ref: "#/$defs/sha256"}

  ppi:
    type: object
    x-shorthand: file
    additionalProperties: false
    properties:
      file: {$ref: "#/$defs/path", description: "An edge list, a SIF file, or STRING's links."}
      info: {$ref: "#/$defs/path", description: "STRING's protein.info, if the file has STRING ids."}
      source: {enum: [string]}
      version: {$ref: "#/$defs/word", default: "12.0"}
      physical: {$ref: "#/$defs/flag", description: Only physical interactions.}
      min_score: {type: number, minimum: 0, maximum: 1000, description: "From 0 to 1 or to 1000. By default 700 for a download, and none for a file."}
      sha256: {$ref: "#/$defs/sha256"}
  gene_sets:
    type: object
    x-shorthand: file
    additionalProperties: false
    properties:
      file: {$ref: "#/$defs/path", description: A GMT file.}
      source: {enum: [msigdb, enrichr]}
      collection: {$ref: "#/$defs/word", description: "MSigDB's name; known for go_bp, go_cc, go_mf, kegg, reactome and hallmark."}
      release: {$ref: "#/$defs/word", default: 2026.1.Hs}
      library: {$ref: "#/$defs/word", description: Enrichr's name; known for the same six.}
      sha256: {$ref: "#/$defs/sha256"}

  network:
    type: object
    default: {}
    additionalProperties: false
    properties:
      genes: {type: integer, minimum: 2, maximum: 10000, description: Fixes the number of genes in the network.}
      min_genes: {type: integer, minimum: 2, maximum: 10000, default: 50, description: The floor of the chosen number.}
      max_genes: {type: integer, minimum: 2, maximum: 10000, default: 3000, description: Its cap.}
      threshold: {type: number, minimum: 0, maximum: 1, default: 0.7, description: Genes closer than this are joined.}
      steps: {type: integer, minimum: 1, maximum: 50, default: 7, description: The length of walktrap's walks.}
  study:
    type: object
    additionalProperties: false
    required: [cohorts]
    properties:
      cohorts: {$ref: "#/$defs/names"}
      label: {type: string, description: The sample column that holds the classes.}
      discover:
        description: true or its details, in place of a label.
        type: [boolean, object]
        additionalProperties: false
        properties:
          max_k: {type: integer, minimum: 2, maximum: 12, default: 6}
          genes: {type: integer, minimum: 10, default: 2000, description: The number of most variable genes used.}
      where:
        description: Keep the samples whose columns fit these case-blind glob patterns.
        type: object
        default: {}
        additionalProperties: {$ref: "#/$defs/values"}
      case: {type: string, description: The positive class. By default the last by name.}
      batch: {type: string, description: "A sample column, or none. By default the cohort, unless that is the label."}
      methods: {$ref: "#/$defs/names", description: Ranking methods. By default all; hssg and fisher always run.}
      network: {$ref: "#/$defs/network"}
      mirna_network: {$ref: "#/$defs/network"}
      ppi:
        type: object
        default: {}
        additionalProperties: false
        properties:
          top: {type: integer, minimum: 2, maximum: 5000, default: 1000, description: Genes taken from each ranking.}
          enriched_only: {type: boolean, default: true, description: Keep only genes of enriched GO processes.}
          ease: {$ref: "#/$defs/flag", description: Judge those processes by DAVID's EASE score.}
          hubs: {type: integer, minimum: 1, maximum: 100, default: 10}
      panel:
        type: object
        default: {}
        additionalProperties: false
        properties:
          genes: {type: integer, minimum: 1, maximum: 100, description: Fixes the size.}
          min_genes: {type: integer, minimum: 1, maximum: 100, default: 5}
          max_genes: {type: integer, minimum: 1, maximum: 100, default: 20}
          candidates: {type: integer, minimum: 1, maximum: 10000, default: 200, description: Top HSSG genes to choose from.}
      held_out:
        type: object
        default: {}
        additionalProperties: false
        properties:
          folds: {type: integer, minimum: 2, maximum: 20, default: 3}
          slow_methods: {$ref: "#/$defs/flag", description: Refit DESeq2 in every fold too.}
      enrichment:
        type: object
        default: {}
        additionalProperties: false
        properties:
          ease: {$ref: "#/$defs/flag", description: DAVID's EASE score in place of Fisher's test.}
      gsea:
        type: object
        default: {}
        additionalProperties: false
        properties:
          method: {enum: [permutation, gseapy_permutation, multilevel], default: permutation}
          permutations: {type: integer, minimum: 100, maximum: 100000, default: 1000}
          min_size: {type: integer, minimum: 2, default: 10}
          max_size: {type: integer, minimum: 2, default: 500}
      survival:
        type: object
        default: {}
        additionalProperties: false
        properties:
          cohorts: {$ref: "#/$defs/names", description: By default the study's own that have survival data.}
          endpoint: {enum: [OS, DSS, PFI, DFI, PFS, DFS, RFS], default: OS}
          horizon_years: {type: number, exclusiveMinimum: 0, description: Censor everyone at this time.}
          covariates: {$ref: "#/$defs/values", default: [], description: Sample columns for an adjusted Cox model.}
          best_cutoff: {type: boolean, default: true, description: Also search for the best cut-off.}
      validate: {$ref: "#/$defs/values", default: [], description: Independent cohorts to apply the signatures to.}
      validate_label: {type: string, description: "Their column of classes, if it is not named as the label."}
