inkpond_kernels(wave FILES arithmetic.glsl colour.glsl fft.glsl outline.glsl sample.glsl probe.glsl view.glsl zoom.glsl)
inkpond_library(sheet_wave USES sheet_kind inkpond_wave_kernels)
