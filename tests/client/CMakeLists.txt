pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
ironwake_tests(client_tests . app editor render test_support spdlog::spdlog PkgConfig::imgui PkgConfig::sdl2)
