pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
ironwake_tests(client_tests . app test_support PkgConfig::imgui PkgConfig::sdl2)
