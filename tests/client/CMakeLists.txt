ironwake_tests(client_tests . app test_support PkgConfig::sdl2)
