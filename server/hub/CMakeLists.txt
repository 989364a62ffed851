inkpond_library(hub USES features)
