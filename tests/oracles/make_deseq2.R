# DESeq2's answers on simulated counts. From the project's root: Rscript tests/oracles/make_deseq2.R
# The stored answers are from DESeq2 1.38.3 (Debian's r-bioc-deseq2).
suppressMessages(library(DESeq2))
setwd("tests/oracles")
set.seed(1)
keep <- function(x, name) write.table(x, paste0("deseq2_", name, ".tsv"), sep = "\t", quote = FALSE, col.names = NA)

# Twelve patients give a sample of each of two classes. `grade` is another outcome, of three.
genes <- 200
samples <- data.frame(
  label = factor(rep(0:1, 12)), patient = factor(rep(1:12, each = 2)), grade = factor(sample(rep(0:2, 8))),
  batch = sample(c(-1, 1), 24, TRUE), age = round(rnorm(24), 2), row.names = sprintf("s%02d", 1:24)
)
effect <- function(columns, spread) matrix(rnorm(genes * columns, 0, spread), genes)
level <- exp(runif(genes, log(8), log(3000)))
means <- level * exp(with(samples,
  effect(2, 0.4)[, label] + effect(12, 0.15)[, patient] + effect(3, 0.1)[, grade] +
    effect(1, 0.1) %*% batch + effect(1, 0.1) %*% age + rep(rnorm(24, 0, 0.4), each = genes)
))
counts <- matrix(rnbinom(length(means), mu = means, size = 1 / ((0.1 + 3 / level) * rlnorm(genes, 0, 0.4))), genes,
  dimnames = list(sprintf("g%03d", 1:genes), rownames(samples)))
keep(samples, "samples")
keep(counts, "counts")
spiked <- counts
spiked[1:5, 1] <- 100L * (spiked[1:5, 1] + 10L)

answer <- function(design, contrast, values = counts) {
  fit <- DESeq(DESeqDataSetFromMatrix(values, samples, design), quiet = TRUE)
  table <- results(fit, contrast)
  signif(data.frame(mean = table$baseMean, change = table$log2FoldChange, error = table$lfcSE, p = table$pvalue), 6)
}
label <- c("label", "1", "0")
keep(data.frame(
  unpaired = answer(~label, label),
  spiked = answer(~label, label, spiked),
  paired = answer(~ patient + age + label, label),
  covariates = answer(~ batch + age + grade, c("grade", "2", "0")),
  row.names = rownames(counts)
), "answers")
