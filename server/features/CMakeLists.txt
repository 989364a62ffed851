file(GLOB sources CONFIGURE_DEPENDS */*.c)
inkpond_library(features SOURCES ${sources} USES room wave_files PACKAGES libqrencode)
inkpond_embed(features DEMO_LOGS ${CMAKE_CURRENT_SOURCE_DIR}/demo showpiece.jsonl)
