find_package(SFML 2.5 REQUIRED COMPONENTS window)
ironwake_tests(render_tests . render sfml-window spdlog::spdlog)
