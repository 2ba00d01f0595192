ironwake_module(core core PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS IRONWAKE_VERSION="${PROJECT_VERSION}")

ironwake_module(sea sea PUBLIC core PRIVATE PkgConfig::stb)

ironwake_module(rules rules PUBLIC sea PRIVATE tomlplusplus::tomlplusplus)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*)
ironwake_embed(rules data_files ${PROJECT_SOURCE_DIR}/data ${data_files})

ironwake_module(view view PUBLIC rules)
ironwake_module(net net PUBLIC view PRIVATE proto asio OpenSSL::SSL PkgConfig::zstd)
