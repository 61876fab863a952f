# R's answers for Cox models, concordance and pooling, on simulated data.
# From the project's root: Rscript tests/oracles/make_cox.R
suppressMessages({library(survival); library(metafor); library(glmnet)})
set.seed(13)
keep <- function(table, name) {
  write.table(table, sprintf("tests/oracles/cox_%s.tsv", name), sep = "\t", quote = FALSE, col.names = NA)
}

# Tied times, three strata, and normal, skewed and sparse genes.
n <- 150
genes <- round(cbind(matrix(rnorm(n * 8, 8), n), matrix(rexp(n * 2)^2, n), matrix(rpois(n * 2, 0.2), n)), 2)
colnames(genes) <- paste0("G", 1:12)
age <- round(rnorm(n, 60, 10))
late <- rbinom(n, 1, 0.4)
death <- rexp(n, 0.1 * exp(0.8 * (genes[, 1] - 8) - 0.4 * (genes[, 2] - 8) + 0.03 * (age - 60) + 0.5 * late))
lost <- runif(n, 0, 25)
patients <- data.frame(time = ceiling(pmin(death, lost)), event = as.integer(death < lost),
  stratum = sample(3, n, TRUE), age, late, genes)
patients$untied <- patients$time + seq_len(n) / 1000
keep(patients, "patients")

strict <- coxph.control(eps = 1e-12, toler.chol = 1e-13, iter.max = 100)
fit <- function(terms) coxph(reformulate(terms, "Surv(time, event)"), patients, control = strict)
each <- function(others) t(sapply(colnames(genes), function(gene) {
  with_gene <- fit(c(gene, others))
  c(coefficient = coef(with_gene)[[1]], error = sqrt(vcov(with_gene)[1, 1]),
    likelihood_ratio = 2 * (with_gene$loglik[2] - tail(fit(others)$loglik, 1)))
}))
keep(each("1"), "plain")
keep(each(c("age", "late", "strata(stratum)")), "adjusted")

joint <- fit(c("G1", "G9", "age", "late", "strata(stratum)"))
ridged <- fit(c("ridge(G1, G9, theta = 20, scale = FALSE)", "age", "late", "strata(stratum)"))
keep(cbind(coefficient = coef(joint), ridged = coef(ridged), drift_p = cox.zph(joint)$table[1:4, "p"],
  vcov(joint)), "joint")

agree <- function(formula, ...) concordance(formula, patients, reverse = TRUE, ...)
both <- concordance(fit("G1"), fit("late"))
found <- list(harrell = agree(Surv(time, event) ~ G1), tied = agree(Surv(time, event) ~ late),
  stratified = agree(Surv(time, event) ~ G1 + strata(stratum)),
  uno = agree(Surv(time, event) ~ G1, timewt = "n/G2", ymax = 12),
  difference = list(concordance = -diff(coef(both)), var = c(1, -1) %*% vcov(both) %*% c(1, -1)))
keep(t(sapply(found, function(x) c(value = x$concordance[[1]], error = sqrt(x$var[[1]])))), "concordance")

# glmnet has only Breslow's ties, so these times have none.
unit <- scale(genes) * sqrt(n / (n - 1))
sparse <- function(alpha) as.numeric(coef(glmnet(unit, Surv(patients$untied, patients$event), "cox",
  alpha = alpha, lambda = 0.06, standardize = FALSE, thresh = 1e-14)))
keep(cbind(lasso = sparse(1), elastic_net = sparse(0.5)), "sparse")

errors <- matrix(round(runif(72, 0.05, 0.4), 3), 12)
effects <- round(0.2 + matrix(rnorm(72), 12) * sqrt(errors^2 + rep(c(0, 0.1), 6)), 3)
effects[cbind(c(1, 2, 2, 3, 3, 3, 4, 4, 4, 4), c(1, 2, 3, 4, 5, 6, 1, 2, 3, 4))] <- NA
pooled <- t(sapply(1:12, function(row) {
  known <- !is.na(effects[row, ])
  pool <- function(...) rma(effects[row, known], sei = errors[row, known], ...)
  random <- pool(method = "PM", test = "t", control = list(tol = 1e-12))
  common <- pool(method = "EE")
  with(random, c(effect = beta[1], standard_error = se, low = ci.lb, high = ci.ub, p = pval,
    heterogeneity = I2 / 100, tau2 = tau2, n_cohorts = k, common_effect = common$beta[1],
    common_error = common$se, common_p = common$pval))
}))
keep(data.frame(y = effects, se = errors, pooled), "pooling")
