# What the three kinds share, then the kinds, which are all that `sheet` links.
set(shaders ${PROJECT_SOURCE_DIR}/shaders/waves)
inkpond_kernels(wave DIRECTORY ${shaders}
  FILES arithmetic.glsl colour.glsl fft.glsl shape_raster.glsl line_sampling.glsl instruments.glsl height_view.glsl
        light_and_sound.glsl perspective.glsl upscale.glsl)
inkpond_library(wave_common USES sheet_kind inkpond_wave_kernels)

add_library(sheet_waves INTERFACE)
foreach(kind ripple water quantum)
  add_subdirectory(${kind})
  target_link_libraries(sheet_waves INTERFACE wave_${kind})
endforeach()

add_subdirectory(presets)
add_subdirectory(files)
