inkpond_kernels(probe DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/probe FILES probe.glsl)
inkpond_kernels(inexact DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/inexact FILES inexact.glsl)

inkpond_test(pool SOURCES test_pool.c USES base)
inkpond_test(compute_backends SOURCES test_backends.c grid.c USES compute inkpond_probe_kernels)
inkpond_test(compute_lifetime SOURCES test_lifetime.c USES compute inkpond_probe_kernels)

inkpond_test(compute_no_driver SOURCES test_no_gl.c USES compute)
set_tests_properties(compute_no_driver PROPERTIES ENVIRONMENT
  "__EGL_VENDOR_LIBRARY_FILENAMES=;EXPECTED_REFUSAL=no EGL device offers OpenGL 4.3")

# The same program, with empty files in front of the real libraries.
function(test_without title library)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/no_${title})
  foreach(file ${library} ${ARGN})
    file(WRITE ${folder}/${file} "")
  endforeach()
  add_test(NAME compute_no_${title} COMMAND test_compute_no_driver)
  set_tests_properties(compute_no_${title} PROPERTIES ENVIRONMENT
    "LD_LIBRARY_PATH=${folder};EXPECTED_REFUSAL=the ${title} library, ${library}, is not installed")
endfunction()
test_without(EGL libEGL.so.1)
test_without(OpenGL libOpenGL.so.0 libGL.so.1)

set(machines ${CMAKE_CURRENT_BINARY_DIR}/machines)
function(add_gpu machine node pci_vendor)
  file(WRITE ${machines}/${machine}/sys/class/drm/renderD${node}/device/vendor "${pci_vendor}\n")
  file(WRITE ${machines}/${machine}/dev/dri/renderD${node} "")
endfunction()
add_gpu(intel 128 0x8086)
add_gpu(nvidia 128 0x10de)
add_gpu(nvidia_and_amd 128 0x10de)
add_gpu(nvidia_and_amd 129 0x1002)
add_gpu(container 128 0x8086)
file(REMOVE ${machines}/container/dev/dri/renderD128)
inkpond_test(driver_advice SOURCES test_driver_advice.c USES compute)
target_compile_definitions(test_driver_advice PRIVATE MACHINES="${machines}")

# Every set of kernels in the build is checked, so a new kind cannot be left out.
get_property(sets GLOBAL PROPERTY INKPOND_KERNEL_SETS)
list(TRANSFORM sets REPLACE ".+" "#include \"kernels/\\0.h\"\n" OUTPUT_VARIABLE includes)
list(TRANSFORM sets APPEND "_kernel_list, " OUTPUT_VARIABLE lists)
list(TRANSFORM sets REPLACE ".+" "inkpond_\\0_kernels" OUTPUT_VARIABLE libraries)
string(CONCAT table ${includes} "const struct compute_kernel *const *const kernel_sets[] = {" ${lists} "NULL};\n")
file(CONFIGURE OUTPUT kernel_sets.c CONTENT "${table}")
add_executable(write_shaders write_shaders.c ${CMAKE_CURRENT_BINARY_DIR}/kernel_sets.c)
target_link_libraries(write_shaders PRIVATE compute ${libraries})
add_test(NAME compute_exact_kernels COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exact_kernels.sh $<TARGET_FILE:write_shaders>)
