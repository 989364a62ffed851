inkpond_kernels(ink FILES paper.glsl paint.glsl currents.glsl wash.glsl runoff.glsl salt.glsl tool_table.glsl
                      tool_covers.glsl tools.glsl drawing.glsl dispersion.glsl reservoir.glsl undo.glsl
                      spectrum.glsl shade.glsl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
inkpond_library(sheet_ink SOURCES ${sources} USES sheet_kind inkpond_ink_kernels m)
target_include_directories(sheet_ink PUBLIC ${PROJECT_SOURCE_DIR}/shaders) # the spectrum and the table of tools
