ironwake_module(core core PUBLIC fmt::fmt PRIVATE PkgConfig::utf8proc)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS IRONWAKE_VERSION="${PROJECT_VERSION}")
