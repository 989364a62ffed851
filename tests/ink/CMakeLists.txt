inkpond_library(ink_painting SOURCES painting.c scene.c USES sheet PACKAGES cmocka)
target_include_directories(ink_painting PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(topic water colour lines undo determinism melting carrying softening colouring darks lifting washes)
  inkpond_test(ink_${topic} SOURCES test_${topic}.c USES ink_painting)
endforeach()
inkpond_test(ink_migration SOURCES test_migration.c USES ink_painting store)

foreach(topic brush_shapes mask drying drawing gpu_waits copies)
  inkpond_test(ink_${topic} SOURCES test_${topic}.c USES ink_painting)
endforeach()
