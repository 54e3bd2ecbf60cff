# Builds the playground, its example games, the API reference and openapi.yaml into the server. See assets.h.
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${CMAKE_CURRENT_LIST_DIR}/*.html ${CMAKE_CURRENT_LIST_DIR}/*.css
     ${CMAKE_CURRENT_LIST_DIR}/*.js ${CMAKE_CURRENT_LIST_DIR}/*.svg
     ${PROJECT_SOURCE_DIR}/examples/puzzlescript/*.txt)
embed_files(puzzled ASSETS ${PROJECT_SOURCE_DIR} openapi.yaml ${web_files})

# The OpenAPI viewer is optional, so that the server builds without Node.js.
set(viewer_folder ${PROJECT_SOURCE_DIR}/node_modules/rapidoc)
file(GLOB viewer_files CONFIGURE_DEPENDS RELATIVE ${viewer_folder} ${viewer_folder}/LICENSE.txt
     ${viewer_folder}/dist/rapidoc-min.js*)
if(NOT viewer_files)
  message(STATUS "/docs will be a plain page. For the interactive viewer, run: npm ci --omit=dev")
endif()
embed_files(puzzled OPENAPI_VIEWER_FILES ${viewer_folder} ${viewer_files})
