ironwake_module(render . PUBLIC view glm::glm PkgConfig::epoxy)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
ironwake_embed(render shader_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${shaders})
