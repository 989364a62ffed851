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

inkpond_library(sheet SOURCES backend_choice.c background.c kinds.c npy.c playback.c sheet.c spec.c USES ${kinds} sheet_kind)
