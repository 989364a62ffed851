inkpond_kernels(ripple FILES ../wave/arithmetic.glsl ripple.glsl)
inkpond_library(sheet_ripple USES sheet_wave inkpond_ripple_kernels)
