# Checks that the system and the compiler's flags can give a correct server, and stops at once if they cannot.

if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "inkpond needs a 64-bit system, and this compiler makes 32-bit programs. "
                      "On a Raspberry Pi, install the 64-bit Raspberry Pi OS.")
endif()

# A sheet's state must be the same bit for bit on every machine. These flags are refused, since a later flag cannot
# undo them all: some also link code that makes the whole process round tiny numbers to zero.
set(inexact_flags
    -Ofast -ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math -ffinite-math-only
    -fno-signed-zeros -fno-honor-nans -fno-honor-infinities -fapprox-func -fsingle-precision-constant -mdaz-ftz
    -ffp-model=fast -ffp-model=aggressive -mfpmath=387 -mfpmath=both)
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
separate_arguments(given_flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}} \
                                             ${CMAKE_EXE_LINKER_FLAGS} ${CMAKE_EXE_LINKER_FLAGS_${type}}")
foreach(flag IN LISTS given_flags)
  if(flag IN_LIST inexact_flags)
    message(FATAL_ERROR "inkpond cannot be built with ${flag}, which changes the results of arithmetic, so that stored "
                        "sheets would replay differently. Remove it from the flags, and delete the build folder.")
  endif()
endforeach()

# Given a -march that has the instructions, gcc 12's vectoriser fuses the arithmetic of a complex product in spite of
# -ffp-contract=off. The C code that computes a sheet's state is then built with these options.
set(INKPOND_STATE_OPTIONS "")
execute_process(COMMAND ${CMAKE_C_COMPILER} ${given_flags} -dM -E -x c /dev/null OUTPUT_VARIABLE macros ERROR_QUIET)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND macros MATCHES "__FMA4?__|__AVX512F__|__ARM_FEATURE_COMPLEX")
  set(INKPOND_STATE_OPTIONS -fno-tree-vectorize)
endif()
