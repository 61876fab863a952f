# The peers of benchmarks/survival.py. Usage: Rscript survival.R STEP FILE, as for peers.R.
# The first rows of the values are time, event, age and stage; the codes mark the held-out patients.
suppressMessages({library(survival); library(glmnet)})
arguments <- commandArgs(TRUE)
file <- file(arguments[2], "rb")
shape <- readBin(file, "double", 2)
held <- readBin(file, "double", shape[2]) == 1
values <- t(matrix(readBin(file, "double", prod(shape)), shape[1]))
close(file)
outcome <- Surv(values[, 1], values[, 2])
age <- values[, 3]
stage <- values[, 4]
genes <- values[, -(1:4)]

steps <- list(
  coxph = function() apply(genes, 2, function(gene) {
    fit <- suppressWarnings(coxph(outcome ~ gene + age + stage))
    c(coef(fit)[1], sqrt(fit$var[1, 1]))
  }),
  cv.glmnet = function() {
    set.seed(1)
    fit <- cv.glmnet(genes[!held, ], outcome[!held], family = "cox")
    risk <- as.numeric(predict(fit, genes[held, ], s = "lambda.min"))
    concordance(outcome[held] ~ risk, reverse = TRUE)$concordance
  }
)
megabytes <- function(field) as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
cat("5", file = "/proc/self/clear_refs")
before <- megabytes("VmRSS")
seconds <- system.time(answer <- steps[[arguments[1]]]())[["elapsed"]]
writeBin(as.double(c(seconds, megabytes("VmHWM") - before, answer)), arguments[2])
