ironwake_module(core core PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS IRONWAKE_VERSION="${PROJECT_VERSION}")

ironwake_module(files files PUBLIC core PRIVATE tomlplusplus::tomlplusplus)
ironwake_module(map map PUBLIC files PRIVATE PkgConfig::stb)

ironwake_module(rules rules PUBLIC map PRIVATE tomlplusplus::tomlplusplus)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*)
ironwake_embed(rules ironwake data_files ${PROJECT_SOURCE_DIR}/data ${data_files})

ironwake_module(view view PUBLIC rules)
ironwake_module(story story PUBLIC view)
ironwake_module(protocol protocol PUBLIC story PRIVATE proto OpenSSL::Crypto PkgConfig::zstd)
ironwake_module(replay replay PUBLIC protocol PRIVATE proto)
ironwake_module(transport transport PUBLIC protocol)
ironwake_module(udp udp PUBLIC transport PRIVATE proto asio OpenSSL::SSL)
