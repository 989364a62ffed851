find_library(YUV_LIBRARY yuv REQUIRED) # Debian's libyuv has no pkg-config module
inkpond_library(codec USES sheet ${YUV_LIBRARY} PACKAGES libpng libturbojpeg zlib openh264)
