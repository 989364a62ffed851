# The three shapes of target in this project.

# Makes each pkg-config module, such as zlib or sqlite3>=3.35, a target, and lists those targets in `result`.
function(inkpond_packages result)
  set(targets "")
  foreach(module ${ARGN})
    string(REGEX REPLACE ">=.*" "" package ${module})
    pkg_check_modules(${package} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT ${package}_FOUND)
      message(FATAL_ERROR "inkpond needs the library ${module}, with its headers. docs/building.md lists the packages.")
    endif()
    list(APPEND targets PkgConfig::${package})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# inkpond_library(NAME [SOURCES file...] [USES target...] [PACKAGES pkg-config-module...])
# A static library. Without SOURCES it is made of the .c files of the current folder.
function(inkpond_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;PACKAGES" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.c)
  endif()
  inkpond_packages(packages ${arg_PACKAGES})
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(${name} PUBLIC ${arg_USES} ${packages})
  if(CMAKE_CURRENT_SOURCE_DIR MATCHES "/server/sheet(/|$)")
    target_compile_options(${name} PRIVATE ${INKPOND_STATE_OPTIONS})
  endif()
endfunction()

# inkpond_embed(TARGET SYMBOL FOLDER file...)
# Defines `const struct asset SYMBOL[]` (base/asset.h) in TARGET, from files named relative to FOLDER.
function(inkpond_embed target symbol folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/server/cmake/embed.cmake)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder} "-DNAMES=${ARGN}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${paths} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# inkpond_test(NAME SOURCES file... USES target...)
# A cmocka program, test_NAME, that runs in the repository's root.
function(inkpond_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
  inkpond_packages(packages cmocka)
  add_executable(test_${name} ${arg_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${arg_USES} ${packages} m)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
