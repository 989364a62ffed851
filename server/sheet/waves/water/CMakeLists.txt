inkpond_kernels(water DIRECTORY ${shaders}/water FILES ../arithmetic.glsl water.glsl)
inkpond_library(wave_water USES wave_common inkpond_water_kernels)
