inkpond_library(net USES hub PACKAGES libwebsockets>=4.0 libssl zlib)

set(client ${PROJECT_SOURCE_DIR}/client-web)
file(GLOB_RECURSE files RELATIVE ${client} CONFIGURE_DEPENDS ${client}/*.html ${client}/*.js ${client}/*.css ${client}/*.svg
     ${client}/*.jpg ${client}/text/*.json)
inkpond_embed(net CLIENT_FILES ${client} ${files})
