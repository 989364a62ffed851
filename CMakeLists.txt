cmake_minimum_required(VERSION 3.18)
project(inkpond VERSION 0.1.0 LANGUAGES C)

option(INKPOND_TESTS "Build the tests" OFF)
option(INKPOND_WERROR "Treat warnings as errors if the tests are built" ON)
set(INKPOND_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(server/cmake/requirements.cmake)

# These options follow CFLAGS and the build type's flags, and so override them.
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-UNDEBUG) # assertions stay on in every build
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wformat=2)
if(INKPOND_TESTS AND INKPOND_WERROR)
  add_compile_options(-Werror)
endif()
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>) # it faults tables that gcc does not
add_compile_options(-ffp-contract=off) # a fused multiply-add would round differently from machine to machine
if(INKPOND_SANITIZE)
  add_compile_options(-fsanitize=${INKPOND_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INKPOND_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
include(server/cmake/targets.cmake)

# Each layer uses only those before it. tests/lint/layers.js reads this list, and checks the includes against it.
foreach(layer base event compute sheet codec store stream history api room features hub net bench cli)
  add_subdirectory(server/${layer})
endforeach()

if(INKPOND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
