file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../api/*.c ../features/*.c ../hub/*.c)
inkpond_library(room SOURCES ${sources} USES history wave_files PACKAGES libqrencode zlib)
inkpond_embed(room DEMO_LOGS ${PROJECT_SOURCE_DIR}/server/features/demo showpiece.jsonl)
