inkpond_library(easel SOURCES easel.c USES sheet PACKAGES cmocka)
target_include_directories(easel PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(topic water colour lines history determinism)
  inkpond_test(ink_${topic} SOURCES test_${topic}.c USES easel)
endforeach()
