embed_files(puzzled ASSETS ${PROJECT_SOURCE_DIR} openapi.yaml)
