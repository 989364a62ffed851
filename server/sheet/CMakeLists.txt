# What the kinds build on, then the kinds, then the interface that the rest of the server sees.
inkpond_library(sheet_kind SOURCES record.c snapshot.c USES event compute PACKAGES libsodium)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
set(kinds "")
foreach(folder ${folders})
  get_filename_component(folder ${folder} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  add_subdirectory(${name})
  list(APPEND kinds sheet_${name})
endforeach()

# The test scenes, as a table of C strings.
file(GLOB scenes CONFIGURE_DEPENDS test_scenes/*.jsonl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenes})
set(rows "")
foreach(scene ${scenes})
  get_filename_component(kind ${scene} NAME_WE)
  file(READ ${scene} hex HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${hex})
  string(APPEND rows "{\"${kind}\", (const char[]){${bytes} 0}},\n")
endforeach()
file(CONFIGURE OUTPUT test_scene_logs.h
     CONTENT "static const struct { const char *kind, *text; } TEST_SCENE_LOGS[] = {\n${rows}};\n")

inkpond_library(sheet
  SOURCES backend_choice.c background.c kinds.c npy.c playback.c sheet.c spec.c test_scene.c workload.c
  USES ${kinds} sheet_kind)
target_include_directories(sheet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
