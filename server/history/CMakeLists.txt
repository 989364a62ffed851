inkpond_library(history USES store stream)
