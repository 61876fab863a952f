# The peers that are in R. Usage: Rscript peers.R STEP FILE. The answer replaces the file's content.
arguments <- commandArgs(TRUE)
file <- file(arguments[2], "rb")
shape <- readBin(file, "double", 2)
codes <- readBin(file, "double", shape[2])
values <- matrix(readBin(file, "double", prod(shape)), shape[1])
close(file)

steps <- list(
  limma = function() eBayes(lmFit(values, cbind(1, codes)))$t[, 2],
  WGCNA = function() {
    enableWGCNAThreads(2)
    power <- pickSoftThreshold(t(values))$powerEstimate
    distance <- 1 - TOMsimilarity(adjacency(t(values), power = if (is.na(power)) 6 else power))
    cutreeDynamic(hclust(as.dist(distance), "average"), distM = distance, minClusterSize = 30)
  },
  ConsensusClusterPlus = function() {
    # Its resampling alone, without the plots and final trees of the public function.
    set.seed(1)
    ConsensusClusterPlus:::ccRun(d = values, maxK = 3, repCount = 500, diss = FALSE, pItem = 0.8,
      pFeature = 0.8, innerLinkage = "ward.D", clusterAlg = "hc", distance = "pearson",
      corUse = "everything", verbose = FALSE)[[2]]
  },
  ranger = function() {
    genes <- t(values)
    colnames(genes) <- seq_len(ncol(genes))
    ranger(x = genes, y = factor(codes), num.trees = 500, importance = "impurity", seed = 1,
      write.forest = FALSE, oob.error = FALSE, num.threads = 2, verbose = FALSE)$variable.importance
  },
  glmnet = function() {
    genes <- t(values)
    fit <- glmnet(genes, codes, nlambda = 12, lambda.min.ratio = 0.02)
    abs(fit$beta[, 12]) * sqrt(rowMeans(values^2) - rowMeans(values)^2)
  },
  # The first row holds the times, and the codes are the events.
  maxstat = function() apply(values[-1, ], 1, function(marker) {
    patients <- data.frame(time = values[1, ], event = codes, marker)
    maxstat.test(survival::Surv(time, event) ~ marker, patients, smethod = "LogRank",
      pmethod = "condMC", minprop = 0.25, maxprop = 0.75, B = 9999)$p.value
  })
)
suppressMessages(library(arguments[1], character.only = TRUE))
megabytes <- function(field) as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
cat("5", file = "/proc/self/clear_refs")
before <- megabytes("VmRSS")
seconds <- system.time(answer <- suppressMessages(steps[[arguments[1]]]()))[["elapsed"]]
writeBin(as.double(c(seconds, megabytes("VmHWM") - before, answer)), arguments[2])
