ironwake_module(editor_model model PUBLIC view)
ironwake_module(editor . PUBLIC editor_model ui PRIVATE PkgConfig::imgui)
