inkpond_library(stream USES sheet PACKAGES libpng libturbojpeg zlib)
