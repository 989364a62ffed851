inkpond_library(room USES store stream)
inkpond_embed(room DEMO_LOGS ${PROJECT_SOURCE_DIR}/docs/painting showpiece.jsonl)
