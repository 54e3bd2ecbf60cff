file(GLOB web_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${CMAKE_CURRENT_LIST_DIR}/*.html ${CMAKE_CURRENT_LIST_DIR}/assets/*.css
     ${CMAKE_CURRENT_LIST_DIR}/assets/*.js ${CMAKE_CURRENT_LIST_DIR}/assets/*.svg)
embed_files(puzzled ASSETS ${PROJECT_SOURCE_DIR} openapi.yaml ${web_files})
