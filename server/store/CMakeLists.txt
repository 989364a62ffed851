inkpond_library(store USES sheet PACKAGES sqlite3>=3.35 libzstd libsodium) # 3.35 brought RETURNING
