inkpond_library(room USES api history stream)
