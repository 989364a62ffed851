inkpond_library(room USES store stream)
file(GLOB showpiece RELATIVE ${PROJECT_SOURCE_DIR}/docs/painting CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/painting/showpiece.jsonl)
inkpond_embed(room DEMO_LOGS ${PROJECT_SOURCE_DIR}/docs/painting ${showpiece})
