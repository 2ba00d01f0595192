pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

ironwake_module(render . PUBLIC view glm::glm PkgConfig::epoxy
  PRIVATE PkgConfig::assimp PkgConfig::stb spdlog::spdlog)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
ironwake_embed(render shader_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${shaders})
