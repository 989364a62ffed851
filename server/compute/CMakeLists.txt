include(kernels.cmake)
inkpond_kernels(compute FILES reduce.glsl)

file(GLOB sources CONFIGURE_DEPENDS *.c cpu/*.c gl/*.c)
inkpond_library(compute SOURCES ${sources} USES base inkpond_compute_kernels ${CMAKE_DL_LIBS} PACKAGES epoxy)
