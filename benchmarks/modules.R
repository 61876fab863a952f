# WGCNA's modules at deepSplit 2 and 4, from one topological overlap.
# Usage: Rscript modules.R signed|unsigned FILE. The answer replaces the file's content: for each
# deepSplit, the seconds to choose the power, the seconds from there, and each gene's module.
arguments <- commandArgs(TRUE)
type <- arguments[1]
file <- file(arguments[2], "rb")
shape <- readBin(file, "double", 2)
values <- t(matrix(readBin(file, "double", prod(shape)), shape[1]))
close(file)
suppressMessages(library(WGCNA))
threads <- as.integer(Sys.getenv("OMP_NUM_THREADS", "2"))
if (threads > 1) enableWGCNAThreads(threads) else foreach::registerDoSEQ()
seconds <- function(work) system.time(work)[["elapsed"]]

choosing <- seconds(power <- pickSoftThreshold(values, networkType = type)$powerEstimate)
if (is.na(power)) power <- if (type == "signed") 12 else 6
building <- seconds({
  distance <- 1 - TOMsimilarity(adjacency(values, power = power, type = type))
  tree <- fastcluster::hclust(as.dist(distance), "average")
})

cut_at <- function(split) {
  cutting <- seconds(
    modules <- cutreeDynamic(tree, distM = distance, deepSplit = split, minClusterSize = 30)
  )
  c(choosing, building + cutting, modules)
}
writeBin(as.double(c(cut_at(2), cut_at(4))), arguments[2])
