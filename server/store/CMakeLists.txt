inkpond_library(store USES sheet PACKAGES sqlite3 libzstd libsodium)
