inkpond_library(codec USES sheet PACKAGES libpng libturbojpeg zlib)
