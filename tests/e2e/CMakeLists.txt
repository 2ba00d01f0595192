find_package(X11 REQUIRED)
ironwake_tests(window_tests . ui X11::X11 nlohmann_json::nlohmann_json)
add_dependencies(window_tests ironwake ironwake-server)
target_compile_definitions(window_tests PRIVATE IRONWAKE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
