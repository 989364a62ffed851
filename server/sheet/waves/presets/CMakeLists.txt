inkpond_library(wave_presets USES base)
file(GLOB scenes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.jsonl)
inkpond_embed(wave_presets PRESETS ${CMAKE_CURRENT_SOURCE_DIR} ${scenes})
