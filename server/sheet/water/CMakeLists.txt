inkpond_kernels(water FILES ../wave/arithmetic.glsl water.glsl)
inkpond_library(sheet_water USES sheet_wave inkpond_water_kernels)
