inkpond_kernels(ink FILES paper.glsl paint.glsl flow.glsl wash.glsl tools.glsl history.glsl spectrum.glsl shade.glsl)
inkpond_library(sheet_ink USES sheet_kind inkpond_ink_kernels m)
target_include_directories(sheet_ink PRIVATE ${PROJECT_SOURCE_DIR}/shaders) # the spectrum, for colour.c
