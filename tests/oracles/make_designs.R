# R's answers for paired, adjusted and ordered designs, on simulated data. Needs limma and edgeR.
suppressMessages({library(limma); library(edgeR)})
setwd("tests/oracles")
set.seed(2)
keep <- function(x, name) write.table(x, paste0(name, ".tsv"), sep = "\t", quote = FALSE, col.names = NA)
noise <- function(rows, columns) matrix(rnorm(rows * columns), rows, columns,
  dimnames = list(sprintf("g%03d", 1:rows), sprintf("s%03d", 1:columns)))

samples <- data.frame(patient = sprintf("p%02d", rep(1:12, 2)), label = rep(c("a", "b"), each = 12),
  age = round(runif(24, 40, 80)), sex = sample(c("f", "m"), 24, TRUE), batch = rep(c("x", "y", "y"), 8),
  row.names = sprintf("s%03d", 1:24))
values <- round(8 + noise(60, 24) * runif(60, 0.3, 2) + noise(60, 12)[, rep(1:12, 2)] +
  outer(rnorm(60), samples$label == "b") + outer(rnorm(60, 0, 0.03), samples$age), 2)
keep(samples, "design_samples")
keep(values, "design_values")
tested <- function(formula, design) {
  fit <- eBayes(lmFit(values, model.matrix(formula, samples)))
  data.frame(design, log2_fold_change = fit$coefficients[, "labelb"], t = fit$t[, "labelb"],
    p = fit$p.value[, "labelb"], fdr = p.adjust(fit$p.value[, "labelb"], "BH"), mean = fit$Amean,
    standard_error = sqrt(fit$s2.post) * fit$stdev.unscaled[, "labelb"])
}
keep(rbind(tested(~ label + patient, "paired"), tested(~ label + patient + age, "paired_adjusted"),
  tested(~ label + batch + age + sex, "adjusted")), "design_tests")

counts <- matrix(rnbinom(300 * 30, mu = outer(2^runif(300, 0, 7), runif(30, 0.2, 3)), size = 2), 300)
keep(cbind(counts, kept = filterByExpr(counts, group = rep(1:2, c(13, 17)), min.total.count = 0)), "expressed")

cells <- data.frame(first = sample(3, 90, TRUE), stratum = sample(2, 90, TRUE))
cells$second <- ifelse(runif(90) < 0.3, cells$first, sample(3, 90, TRUE))
keep(cbind(cells, p = mantelhaen.test(cells$first, cells$second, cells$stratum)$p.value), "contingency")
