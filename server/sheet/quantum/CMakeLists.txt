inkpond_kernels(quantum FILES ../wave/arithmetic.glsl ../wave/colour.glsl ../wave/sample.glsl measure.glsl quantum.glsl)
inkpond_library(sheet_quantum USES sheet_wave inkpond_quantum_kernels)
