# Made from hubsieve.settings by `make schema`. Do not edit.
$defs:
  CoexpressionSettings:
    additionalProperties: false
    properties:
      genes: {default: 8000, description: The most variable expressed genes taken.,
        maximum: 60000, minimum: 20, title: Genes, type: integer}
    title: CoexpressionSettings
    type: object
  DiscoverySettings:
    additionalProperties: false
    properties:
      max_k: {default: 6, description: The most classes tried., maximum: 12, minimum: 2,
        title: Max K, type: integer}
      genes: {default: 2000, description: The number of most variable genes used.,
        minimum: 10, title: Genes, type: integer}
    title: DiscoverySettings
    type: object
  EnrichmentSettings:
    additionalProperties: false
    properties:
      ease: {default: false, description: DAVID's EASE score in place of Fisher's
          test., title: Ease, type: boolean}
    title: EnrichmentSettings
    type: object
  GeneSets:
    additionalProperties: false
    properties:
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A GMT file.
        title: File
      source:
        anyOf:
        - enum: [msigdb, enrichr]
          type: string
        - {type: 'null'}
        default: null
        title: Source
      collection:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: MSigDB's name; known for go_bp, go_cc, go_mf, kegg, reactome
          and hallmark.
        title: Collection
      release: {default: 2026.1.Hs, title: Release, type: string}
      library:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Enrichr's name; known for the same six.
        title: Library
      sha256:
        additionalProperties: {type: string}
        description: Checksums that downloads must have, by role.
        title: Sha256
        type: object
    title: GeneSets
    type: object
  GeoCohort:
    additionalProperties: false
    properties:
      samples:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: One or more tables of sample or patient fields.
        title: Samples
      tissue:
        anyOf:
        - {$ref: '#/$defs/TissueRule'}
        - {type: 'null'}
        default: null
      simulated: {default: false, description: Mark every report and figure as simulated.,
        title: Simulated, type: boolean}
      annotation:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A table from the matrix's ids to gene symbols.
        title: Annotation
      round_counts: {default: false, description: Round estimated counts so that DESeq2
          takes them., title: Round Counts, type: boolean}
      samples_in:
        anyOf:
        - enum: [columns, rows]
          type: string
        - {type: 'null'}
        default: null
        description: Needed only if the names do not show it.
        title: Samples In
      survival:
        anyOf:
        - {$ref: '#/$defs/SurvivalTable'}
        - items: {type: string}
          type: array
        - {type: string}
        - {type: boolean}
        default: null
      patient:
        anyOf:
        - {$ref: '#/$defs/PatientRule'}
        - {type: 'null'}
        default: null
      source: {const: geo, title: Source, type: string}
      accession:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Accession
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A series matrix on disk.
        title: File
      platform:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Platform
      counts:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Values for a series whose matrix has none.
        title: Counts
      scale:
        anyOf:
        - enum: [counts, linear, intensity, log2]
          type: string
        - {type: 'null'}
        default: null
        description: By default found by GEO2R's rule.
        title: Scale
      sha256:
        additionalProperties: {type: string}
        description: Checksums that downloads must have, by role.
        title: Sha256
        type: object
    required: [source]
    title: GeoCohort
    type: object
  GseaSettings:
    additionalProperties: false
    properties:
      method:
        default: permutation
        enum: [permutation, gseapy_permutation, multilevel]
        title: Method
        type: string
      permutations: {default: 1000, description: Of genes., maximum: 100000, minimum: 100,
        title: Permutations, type: integer}
      min_size: {default: 10, description: The smallest set tested., minimum: 2, title: Min
          Size, type: integer}
      max_size: {default: 500, description: The largest., minimum: 2, title: Max Size,
        type: integer}
    title: GseaSettings
    type: object
  HeldOutSettings:
    additionalProperties: false
    properties:
      folds:
        anyOf:
        - {maximum: 20, minimum: 2, type: integer}
        - {type: 'null'}
        default: null
        description: By default 3 for classes and 5 for survival.
        title: Folds
      repeats: {default: 2, description: How often a study of survival draws its folds.,
        maximum: 20, minimum: 1, title: Repeats, type: integer}
      slow_methods: {default: true, description: Refit DESeq2 in every fold too.,
        title: Slow Methods, type: boolean}
    title: HeldOutSettings
    type: object
  Interactions:
    additionalProperties: false
    properties:
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: An edge list, a SIF file, or STRING's links.
        title: File
      info:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: STRING's protein.info, if the file has STRING ids.
        title: Info
      source:
        anyOf:
        - {const: string, type: string}
        - {type: 'null'}
        default: null
        title: Source
      version: {default: '12.0', title: Version, type: string}
      physical: {default: false, description: Only physical interactions., title: Physical,
        type: boolean}
      min_score:
        anyOf:
        - {maximum: 1000, minimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: From 0 to 1 or to 1000. By default 700 for a download, and none
          for a file.
        title: Min Score
      sha256:
        additionalProperties: {type: string}
        description: Checksums that downloads must have, by role.
        title: Sha256
        type: object
    title: Interactions
    type: object
  LocalCohort:
    additionalProperties: false
    properties:
      samples:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: One or more tables of sample or patient fields.
        title: Samples
      tissue:
        anyOf:
        - {$ref: '#/$defs/TissueRule'}
        - {type: 'null'}
        default: null
      simulated: {default: false, description: Mark every report and figure as simulated.,
        title: Simulated, type: boolean}
      annotation:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A table from the matrix's ids to gene symbols.
        title: Annotation
      round_counts: {default: false, description: Round estimated counts so that DESeq2
          takes them., title: Round Counts, type: boolean}
      samples_in:
        anyOf:
        - enum: [columns, rows]
          type: string
        - {type: 'null'}
        default: null
        description: Needed only if the names do not show it.
        title: Samples In
      survival:
        anyOf:
        - {$ref: '#/$defs/SurvivalTable'}
        - items: {type: string}
          type: array
        - {type: string}
        - {type: boolean}
        default: null
      patient:
        anyOf:
        - {$ref: '#/$defs/PatientRule'}
        - {type: 'null'}
        default: null
      source: {const: local, title: Source, type: string}
      expression: {description: 'A matrix of genes and samples, or a folder of samples''
          files.', title: Expression, type: string}
      scale:
        description: What the values are.
        enum: [counts, linear, intensity, log2]
        title: Scale
        type: string
      log2_offset:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: The file holds log2(x + this), with x on the given scale.
        title: Log2 Offset
      mirna:
        anyOf:
        - {$ref: '#/$defs/LocalMirna'}
        - {type: 'null'}
        default: null
    required: [source, expression, scale]
    title: LocalCohort
    type: object
  LocalMirna:
    additionalProperties: false
    properties:
      expression: {title: Expression, type: string}
      scale:
        enum: [counts, linear, intensity, log2]
        title: Scale
        type: string
      samples_in:
        anyOf:
        - enum: [columns, rows]
          type: string
        - {type: 'null'}
        default: null
        title: Samples In
    required: [expression, scale]
    title: LocalMirna
    type: object
  NetworkSettings:
    additionalProperties: false
    properties:
      genes:
        anyOf:
        - {maximum: 10000, minimum: 2, type: integer}
        - {type: 'null'}
        default: null
        description: Fixes the number of genes in the network.
        title: Genes
      min_genes: {default: 50, description: The floor of the chosen number., maximum: 10000,
        minimum: 2, title: Min Genes, type: integer}
      max_genes: {default: 3000, description: Its cap., maximum: 10000, minimum: 2,
        title: Max Genes, type: integer}
      threshold: {default: 0.7, description: Genes closer than this are joined., maximum: 1,
        minimum: 0, title: Threshold, type: number}
      steps: {default: 7, description: The length of walktrap's walks., maximum: 50,
        minimum: 1, title: Steps, type: integer}
    title: NetworkSettings
    type: object
  OwnList:
    additionalProperties: false
    description: A list of genes, or a file of them with weights or signs.
    properties:
      genes:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        - {type: 'null'}
        default: null
        title: Genes
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: File
    title: OwnList
    type: object
  PanelSettings:
    additionalProperties: false
    properties:
      genes:
        anyOf:
        - {maximum: 100, minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Fixes the size.
        title: Genes
      min_genes: {default: 5, description: The floor of the chosen size., maximum: 100,
        minimum: 1, title: Min Genes, type: integer}
      max_genes:
        anyOf:
        - {maximum: 100, minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Its cap. By default 20, or 2 for each class.
        title: Max Genes
      candidates:
        anyOf:
        - {maximum: 10000, minimum: 1, type: integer}
        - {type: 'null'}
        default: null
        description: Top HSSG genes to choose from. By default 200, or 20 for each
          class.
        title: Candidates
    title: PanelSettings
    type: object
  PatientRule:
    additionalProperties: false
    description: The sample field that names the patient.
    properties:
      field: {title: Field, type: string}
      pattern: {default: .+, description: A regular expression for the part of the
          field that does. Named groups are joined., title: Pattern, type: string}
    required: [field]
    title: PatientRule
    type: object
  ProteinSettings:
    additionalProperties: false
    properties:
      top: {default: 1000, description: Genes taken from each ranking., maximum: 5000,
        minimum: 2, title: Top, type: integer}
      enriched_only: {default: true, description: Keep only genes of enriched GO processes.,
        title: Enriched Only, type: boolean}
      ease: {default: false, description: Judge those processes by DAVID's EASE score.,
        title: Ease, type: boolean}
      hubs: {default: 10, description: The number of hubs., maximum: 100, minimum: 1,
        title: Hubs, type: integer}
    title: ProteinSettings
    type: object
  References:
    additionalProperties: false
    properties:
      ppi:
        anyOf:
        - {$ref: '#/$defs/Interactions'}
        - {type: 'null'}
        default: null
      gene_sets:
        additionalProperties: {$ref: '#/$defs/GeneSets'}
        default: {}
        description: Collections by name. The one named go_bp filters the protein
          network's genes.
        propertyNames: {maxLength: 60}
        title: Gene Sets
        type: object
      symbols:
        anyOf:
        - {$ref: '#/$defs/Symbols'}
        - {type: boolean}
        default: null
        description: HGNC's table, or false. By default it is downloaded if anything
          else is.
    title: References
    type: object
  Services:
    additionalProperties: false
    description: Base URLs, for mirrors.
    properties:
      xena_tcga: {default: 'https://tcga-xena-hub.s3.us-east-1.amazonaws.com', title: Xena
          Tcga, type: string}
      xena_gdc: {default: 'https://gdc-hub.s3.us-east-1.amazonaws.com', title: Xena
          Gdc, type: string}
      geo_ftp: {default: 'https://ftp.ncbi.nlm.nih.gov', title: Geo Ftp, type: string}
      geo_web: {default: 'https://www.ncbi.nlm.nih.gov', title: Geo Web, type: string}
      string: {default: 'https://stringdb-downloads.org', title: String, type: string}
      msigdb: {default: 'https://data.broadinstitute.org', title: Msigdb, type: string}
      enrichr: {default: 'https://maayanlab.cloud', title: Enrichr, type: string}
      hgnc: {default: 'https://storage.googleapis.com', title: Hgnc, type: string}
      retry_seconds: {default: 2, description: The first wait between tries; it doubles.,
        minimum: 0, title: Retry Seconds, type: number}
    title: Services
    type: object
  StudySettings:
    additionalProperties: false
    properties:
      cohorts:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        default: []
        description: The cohorts to join.
        title: Cohorts
      each:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: 'In place of cohorts: a study for each of these, or TCGA.'
        title: Each
      label:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The sample column that holds the classes.
        title: Label
      discover:
        anyOf:
        - {$ref: '#/$defs/DiscoverySettings'}
        - {type: boolean}
        default: null
        description: true or its details, in place of a label.
      outcome:
        anyOf:
        - enum: [OS, DSS, PFI, DFI, PFS, DFS, RFS]
          type: string
        - {type: 'null'}
        default: null
        description: A survival endpoint, in place of a label.
        title: Outcome
      where:
        additionalProperties:
          anyOf:
          - items: {type: string}
            type: array
          - {type: string}
        default: {}
        description: Keep the samples whose columns fit these case-blind glob patterns.
        title: Where
        type: object
      case:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The positive class. By default the last.
        title: Case
      order:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: The classes in their order, for a trend and for figures.
        title: Order
      batch:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A sample column, or none. By default the cohort, unless that
          is the label.
        title: Batch
      covariates:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        default: []
        description: Sample columns that tests adjust for.
        title: Covariates
      signatures:
        additionalProperties: {$ref: '#/$defs/OwnList'}
        default: {}
        description: Your own gene lists, by name.
        propertyNames: {maxLength: 60}
        title: Signatures
        type: object
      methods:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: Rankings. By default all; hssg and fisher always run.
        title: Methods
      network: {$ref: '#/$defs/NetworkSettings'}
      mirna_network: {$ref: '#/$defs/NetworkSettings'}
      coexpression:
        anyOf:
        - {$ref: '#/$defs/CoexpressionSettings'}
        - {type: boolean}
      ppi: {$ref: '#/$defs/ProteinSettings'}
      panel: {$ref: '#/$defs/PanelSettings'}
      held_out: {$ref: '#/$defs/HeldOutSettings'}
      enrichment: {$ref: '#/$defs/EnrichmentSettings'}
      gsea: {$ref: '#/$defs/GseaSettings'}
      survival: {$ref: '#/$defs/SurvivalSettings'}
      validate:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        default: []
        description: Independent cohorts to apply the signatures to.
        title: Validate
      validate_label:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: Their column of classes, if it is not named as the label.
        title: Validate Label
    title: StudySettings
    type: object
  SurvivalSettings:
    additionalProperties: false
    properties:
      cohorts:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: By default the study's own that have survival data.
        title: Cohorts
      endpoint:
        default: OS
        enum: [OS, DSS, PFI, DFI, PFS, DFS, RFS]
        title: Endpoint
        type: string
      horizon_years:
        anyOf:
        - {exclusiveMinimum: 0, type: number}
        - {type: 'null'}
        default: null
        description: Censor everyone at this time.
        title: Horizon Years
      covariates:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        - {type: 'null'}
        default: null
        description: For an adjusted Cox model. By default the study's.
        title: Covariates
      best_cutoff: {default: true, description: Also search for the best cut-off.,
        title: Best Cutoff, type: boolean}
    title: SurvivalSettings
    type: object
  SurvivalTable:
    additionalProperties: false
    description: A survival table, or its details. Without a file, the sample fields
      hold the data.
    properties:
      file:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        title: File
      time:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The column of times.
        title: Time
      status:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: The column of statuses.
        title: Status
      unit:
        anyOf:
        - enum: [days, weeks, months, years]
          type: string
        - {type: 'null'}
        default: null
        description: By default what the column's name says, else days if plausible.
        title: Unit
      event:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        - {type: 'null'}
        default: null
        description: The statuses that mean an event.
        title: Event
      censored:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        - {type: 'null'}
        default: null
        description: The statuses that mean none.
        title: Censored
    title: SurvivalTable
    type: object
  Symbols:
    additionalProperties: false
    description: HGNC's table.
    properties:
      file:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: File
      source: {const: hgnc, default: hgnc, title: Source, type: string}
      release:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: A quarterly release.
        title: Release
      sha256:
        additionalProperties: {type: string}
        description: Checksums that downloads must have, by role.
        title: Sha256
        type: object
    title: Symbols
    type: object
  TissueRule:
    additionalProperties: false
    description: Case-blind glob patterns that tell tumour from normal in a sample
      field.
    properties:
      field: {title: Field, type: string}
      tumor:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        title: Tumor
      normal:
        anyOf:
        - items: {type: string}
          type: array
        - {type: string}
        title: Normal
    required: [field]
    title: TissueRule
    type: object
  XenaCohort:
    additionalProperties: false
    properties:
      samples:
        anyOf:
        - anyOf:
          - items: {type: string}
            type: array
          - {type: string}
          minItems: 1
        - {type: 'null'}
        default: null
        description: One or more tables of sample or patient fields.
        title: Samples
      tissue:
        anyOf:
        - {$ref: '#/$defs/TissueRule'}
        - {type: 'null'}
        default: null
      simulated: {default: false, description: Mark every report and figure as simulated.,
        title: Simulated, type: boolean}
      source: {const: xena, title: Source, type: string}
      project: {title: Project, type: string}
      hub:
        default: tcga
        enum: [tcga, gdc]
        title: Hub
        type: string
      dataset:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        description: HiSeqV2 on the TCGA hub; star_counts, star_tpm, star_fpkm or
          star_fpkm-uq on GDC's.
        title: Dataset
      mirna:
        anyOf:
        - {$ref: '#/$defs/XenaMirna'}
        - {type: boolean}
        default: null
      sha256:
        additionalProperties: {type: string}
        description: Checksums that downloads must have, by role.
        title: Sha256
        type: object
    required: [source, project]
    title: XenaCohort
    type: object
  XenaMirna:
    additionalProperties: false
    properties:
      hub:
        anyOf:
        - enum: [tcga, gdc]
          type: string
        - {type: 'null'}
        default: null
        description: By default the cohort's.
        title: Hub
    title: XenaMirna
    type: object
additionalProperties: false
description: The settings of a hubsieve run. config/README.md shows them in use.
properties:
  results: {default: results, description: The folder for all outputs., title: Results,
    type: string}
  cache: {default: resources, description: The folder for downloads., title: Cache,
    type: string}
  seed: {default: 1, description: Fixes every random draw., exclusiveMaximum: 4294967296,
    minimum: 0, title: Seed, type: integer}
  cohorts:
    additionalProperties:
      discriminator:
        mapping: {geo: '#/$defs/GeoCohort', local: '#/$defs/LocalCohort', xena: '#/$defs/XenaCohort'}
        propertyName: source
      oneOf:
      - {$ref: '#/$defs/LocalCohort'}
      - {$ref: '#/$defs/GeoCohort'}
      - {$ref: '#/$defs/XenaCohort'}
    default: {}
    description: Data sources by name.
    propertyNames: {maxLength: 60}
    title: Cohorts
    type: object
  studies:
    additionalProperties: {$ref: '#/$defs/StudySettings'}
    default: {}
    description: Questions by name.
    propertyNames: {maxLength: 60}
    title: Studies
    type: object
  references: {$ref: '#/$defs/References'}
  services: {$ref: '#/$defs/Services'}
title: Config
type: object
