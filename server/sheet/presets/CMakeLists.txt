inkpond_library(sheet_presets USES base)
file(GLOB scenes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.jsonl)
inkpond_embed(sheet_presets PRESETS ${CMAKE_CURRENT_SOURCE_DIR} ${scenes})
