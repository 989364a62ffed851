inkpond_library(stream USES codec)
