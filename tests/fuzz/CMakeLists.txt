# With libFuzzer (tests/fuzz/run) these search. In any other build they run their seeds, as tests.
add_test(NAME fuzz_seeds COMMAND node tests/fuzz/seeds.js ${CMAKE_CURRENT_BINARY_DIR}/seeds
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP seeds)

foreach(name wire log http keyframe)
  add_executable(fuzz_${name} fuzz_${name}.c fuzz.c)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE net)
  if(INKPOND_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE run_seeds.c)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_BINARY_DIR}/seeds/${name}/*
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(fuzz_${name} PROPERTIES FIXTURES_REQUIRED seeds)
  endif()
endforeach()
