inkpond_kernels(quantum DIRECTORY ${shaders}/quantum FILES ../arithmetic.glsl ../colour.glsl ../line_sampling.glsl measure.glsl quantum.glsl)
inkpond_library(wave_quantum USES wave_common inkpond_quantum_kernels)
