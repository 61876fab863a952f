# R's answers on simulated data, stored beside this script: `make oracles`.
# Needs Debian's r-bioc-limma, r-cran-vegan, r-cran-survival, r-cran-wgcna and
# r-bioc-consensusclusterplus.
suppressMessages({
  library(limma); library(vegan); library(survival); library(WGCNA); library(ConsensusClusterPlus)
})
setwd("tests/oracles")
set.seed(1)
keep <- function(x, name) write.table(x, paste0(name, ".tsv"), sep = "\t", quote = FALSE, col.names = NA)
noise <- function(rows, columns) matrix(rnorm(rows * columns), rows, columns,
  dimnames = list(sprintf("g%03d", 1:rows), sprintf("s%03d", 1:columns)))

# Three unequal classes in three unbalanced batches; one decimal makes ties.
label <- factor(rep(c("a", "b", "c"), c(14, 10, 6)))
batch <- factor(sample(c("x", "y", "z"), 30, TRUE, c(0.5, 0.3, 0.2)))
values <- round(8 + noise(80, 30) * runif(80, 0.3, 2) + noise(80, 3)[, label] + noise(80, 3)[, batch], 1)
keep(values, "values")
keep(data.frame(label, batch, row.names = colnames(values)), "samples")
keep(removeBatchEffect(values, batch, design = model.matrix(~label)), "batch_removed")
fit <- lmFit(values, model.matrix(~ 0 + label + batch))
fit <- eBayes(contrasts.fit(fit, c(-0.5, -0.5, 1, 0, 0)))
keep(data.frame(
  change = fit$coefficients[, 1], t = fit$t[, 1], p = fit$p.value[, 1],
  fdr = p.adjust(fit$p.value[, 1], "BH"),
  kruskal = apply(values, 1, function(x) kruskal.test(x, label)$statistic),
  pseudo_f = apply(values, 1, function(x) adonis2(dist(x) ~ label, permutations = 0)$F[1])
), "gene_statistics")
keep(sapply(2:5, function(k) cutree(hclust(dist(t(values)), "ward.D"), k)), "ward_d")

patients <- data.frame(marker = round(rnorm(120), 2), age = round(runif(120, 40, 80)),
  stratum = rep(c("u", "v"), 60), group = sample(1:3, 120, TRUE))
patients$time <- ceiling(10 * rexp(120, exp(0.5 * patients$marker + (patients$stratum == "u"))))
patients$event <- rbinom(120, 1, 0.7)
keep(patients, "patients")
ratio <- function(formula) {
  fit <- summary(coxph(formula, patients))
  c(fit$conf.int[1, c(1, 3, 4)], fit$coefficients[1, 5])
}
keep(rbind(plain = ratio(Surv(time, event) ~ marker + strata(stratum)),
  adjusted = ratio(Surv(time, event) ~ marker + age + strata(stratum))), "cox")
chi_square <- c(plain = survdiff(Surv(time, event) ~ group, patients)$chisq,
  stratified = survdiff(Surv(time, event) ~ group + strata(stratum), patients)$chisq)
keep(cbind(p = pchisq(chi_square, 2, lower.tail = FALSE)), "logrank")
curve <- survfit(Surv(time, event) ~ 1, patients, conf.type = "log-log")
keep(with(curve, data.frame(time, survival = surv, low = lower, high = upper, at_risk = n.risk)), "kaplan_meier")

# Six related modules of unequal size and tightness, among unrelated genes.
factors <- noise(6, 40) + 0.6 * noise(2, 40)[c(1, 1, 1, 2, 2, 2), ]
genes <- noise(400, 40)
member <- rep(1:6, c(90, 60, 45, 35, 25, 15))
genes[seq_along(member), ] <- genes[seq_along(member), ] + runif(270, 0.3, 1.6) * factors[member, ]
genes <- round(genes, 2)
keep(genes, "coexpression")
invisible(capture.output(fits <- pickSoftThreshold(t(genes))))
keep(cbind(fits$fitIndices[, 1:3], chosen = fits$powerEstimate), "soft_threshold")
distance <- 1 - TOMsimilarity(adjacency(t(genes), power = 4), verbose = 0)
keep(distance[, 1:3], "overlap_distance")
tree <- hclust(as.dist(distance), "average")
cuts <- expand.grid(size = c(10, 30), split = 0:4)
modules <- mapply(function(size, split) cutreeDynamic(tree, distM = distance, deepSplit = split,
  minClusterSize = size, verbose = 0), cuts$size, cuts$split)
colnames(modules) <- paste(cuts$size, cuts$split)
keep(modules, "modules")

clustered <- round(noise(100, 45) + 0.45 * noise(100, 3)[, rep(1:3, c(20, 15, 10))], 2)
keep(clustered, "clustered")
pdf(NULL)
found <- suppressMessages(ConsensusClusterPlus(clustered, maxK = 3, reps = 500, pFeature = 0.8,
  innerLinkage = "ward.D", finalLinkage = "ward.D", distance = "pearson", seed = 1))[[3]]
keep(cbind(cluster = found$consensusClass, round(found$consensusMatrix, 3)), "consensus")

used <- c("base", "limma", "vegan", "survival", "WGCNA", "dynamicTreeCut", "ConsensusClusterPlus")
keep(cbind(version = sapply(used, function(name) as.character(packageVersion(name)))), "versions")
