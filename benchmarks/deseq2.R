# DESeq2's log2 fold changes. Usage: Rscript deseq2.R parametric|glmGamPoi FILE THREADS.
# The answer replaces the file's content: seconds, megabytes, then a fold change for each gene.
arguments <- commandArgs(TRUE)
file <- file(arguments[2], "rb")
shape <- readBin(file, "integer", 2)
samples <- data.frame(label = factor(readBin(file, "integer", shape[2])))
counts <- matrix(readBin(file, "integer", prod(shape)), shape[1])
close(file)
suppressMessages(library(DESeq2))

# Each mode as its manual advises: glmGamPoi with the likelihood ratio test, and without workers.
fit <- function(data) {
  if (arguments[1] == "glmGamPoi") return(DESeq(data, "LRT", "glmGamPoi", reduced = ~1, quiet = TRUE))
  threads <- as.integer(arguments[3])
  DESeq(data, quiet = TRUE, parallel = threads > 1, BPPARAM = BiocParallel::MulticoreParam(threads))
}
before <- sum(gc(reset = TRUE)[, 2])
seconds <- system.time(table <- results(fit(DESeqDataSetFromMatrix(counts, samples, ~label))))[["elapsed"]]
megabytes <- sum(gc()[, 6]) - before # R's own heap, without its workers'.
writeBin(c(seconds, megabytes, table$log2FoldChange), arguments[2])
