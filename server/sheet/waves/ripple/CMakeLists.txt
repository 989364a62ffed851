inkpond_kernels(ripple DIRECTORY ${shaders}/ripple FILES ../arithmetic.glsl ripple.glsl)
inkpond_library(wave_ripple USES wave_common inkpond_ripple_kernels)
