inkpond_library(api USES store PACKAGES libsodium)
