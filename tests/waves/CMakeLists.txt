inkpond_library(wave_testing SOURCES measure.c script.c USES sheet PACKAGES cmocka)
target_include_directories(wave_testing PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(topic ripple_physics water_physics quantum_physics events state)
  inkpond_test(waves_${topic} SOURCES test_${topic}.c USES wave_testing)
endforeach()
