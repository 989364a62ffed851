inkpond_library(bench USES net)
