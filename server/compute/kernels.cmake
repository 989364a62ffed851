set(INKPOND_KERNEL_CACHE "" CACHE PATH "A folder for ccache, through which build folders share the compiled kernels")

# inkpond_kernels(NAME [DIRECTORY dir] FILES file...)
#
# Builds the kernels that DIRECTORY/kernels.def declares, for every SIMD width and as GLSL text, into the library
# inkpond_NAME_kernels with the header "kernels/NAME.h". DIRECTORY defaults to shaders/NAME; FILES are relative to it.
function(inkpond_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DIRECTORY FILES)
  set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates)
  set(shaders ${PROJECT_SOURCE_DIR}/shaders)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${name}_kernels)
  if(NOT arg_DIRECTORY)
    set(arg_DIRECTORY ${shaders}/${name})
  endif()
  set(declarations ${arg_DIRECTORY}/kernels.def)
  list(TRANSFORM arg_FILES PREPEND ${arg_DIRECTORY}/ OUTPUT_VARIABLE files)
  list(PREPEND files ${shaders}/common.glsl)

  list(TRANSFORM files REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE includes)
  list(JOIN includes "\n" includes)
  list(TRANSFORM files REPLACE ".+" "EMBED(\"\\0\")" OUTPUT_VARIABLE embeds)
  list(JOIN embeds "\n        " embeds)
  configure_file(${templates}/set.h.in ${out}/kernels/${name}.h @ONLY)
  configure_file(${templates}/set.c.in ${out}/set.c @ONLY)
  set_source_files_properties(${out}/set.c PROPERTIES OBJECT_DEPENDS "${shaders}/prelude.glsl;${files}")

  set(library inkpond_${name}_kernels)
  add_library(${library} STATIC ${out}/set.c)
  target_include_directories(${library} PUBLIC ${out} ${PROJECT_SOURCE_DIR}/server)
  # Kernels are optimised in every build, or tests would crawl. They touch only mapped fields, which sanitizers do
  # not watch. GLSL has no `static`, no attributes and no (void), and its integers wrap.
  target_compile_options(${library} PRIVATE -O3 -g0 -ffp-contract=off -fwrapv -fno-sanitize=all -Wdouble-promotion
                                            -Wno-pedantic -Wno-shadow -Wno-strict-prototypes -Wno-unused-parameter)
  # Link-time optimisation would apply the widest SIMD flags to the whole link, and cannot see the text in set.c.
  target_compile_options(${library} PRIVATE -fno-lto)
  # A kernel is a few long chains of arithmetic. Interleaving them, which gcc leaves undone on x86, saves a tenth.
  target_compile_options(${library} PRIVATE "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
  set_target_properties(${library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  if(INKPOND_KERNEL_CACHE)
    # Without the sanitizers' options, which do nothing here, every build folder runs the same commands.
    get_target_property(options ${library} COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "^-f(sanitize=|no-sanitize-recover|no-omit-frame-pointer)")
    set(ccache env CCACHE_DIR=${INKPOND_KERNEL_CACHE} CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ccache)
    set_target_properties(${library} PROPERTIES COMPILE_OPTIONS "${options}" C_COMPILER_LAUNCHER "${ccache}")
  endif()

  set(widths portable)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND widths sse2 avx2 avx512)
  endif()
  set(flags_avx2 -mavx2)
  set(flags_avx512 -mavx512f -mavx512dq)
  foreach(width IN LISTS widths)
    configure_file(${templates}/loops.c.in ${out}/${width}.c @ONLY)
    set_source_files_properties(${out}/${width}.c PROPERTIES COMPILE_OPTIONS "${flags_${width}}")
    target_sources(${library} PRIVATE ${out}/${width}.c)
  endforeach()
  set_property(GLOBAL APPEND PROPERTY INKPOND_KERNEL_SETS ${name})
endfunction()
