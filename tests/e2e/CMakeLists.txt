find_package(X11 REQUIRED)
ironwake_tests(window_tests . app X11::X11 nlohmann_json::nlohmann_json)
add_dependencies(window_tests ironwake ironwake-server)
target_compile_definitions(window_tests PRIVATE IRONWAKE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
