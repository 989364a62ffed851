file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
inkpond_library(stream SOURCES ${sources} USES codec)
