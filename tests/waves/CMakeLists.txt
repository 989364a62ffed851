inkpond_library(wave_testing SOURCES measure.c script.c USES wave_files PACKAGES cmocka)
target_include_directories(wave_testing PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(topic ripple_physics water_physics quantum_physics events invariants instruments transmission scenes sources tables)
  inkpond_test(waves_${topic} SOURCES test_${topic}.c USES wave_testing)
endforeach()

# Too long for a test: see docs/waves.md.
file(GLOB sources CONFIGURE_DEPENDS soak/*.c)
add_executable(wave_soak ${sources})
target_include_directories(wave_soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wave_soak PRIVATE wave_testing m)
