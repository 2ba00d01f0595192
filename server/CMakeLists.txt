ironwake_module(nav nav PUBLIC rules)
ironwake_module(sim sim PUBLIC nav view)
ironwake_module(modes modes PUBLIC sim story)
ironwake_module(ai ai PUBLIC view)
ironwake_module(match match PUBLIC modes ai)
ironwake_module(record record PUBLIC match replay PRIVATE proto spdlog::spdlog)
ironwake_module(rooms rooms PUBLIC record transport PRIVATE proto spdlog::spdlog)
ironwake_module(in_process in_process PUBLIC rooms PRIVATE spdlog::spdlog)
ironwake_module(net net PUBLIC rooms udp PRIVATE proto asio spdlog::spdlog)
ironwake_module(ops ops PUBLIC net nlohmann_json::nlohmann_json
                PRIVATE asio spdlog::spdlog PkgConfig::httplib PkgConfig::prometheus)
ironwake_module(swarm swarm PUBLIC ai udp)

add_executable(ironwake-server)
ironwake_sources(ironwake-server cli)
target_link_libraries(ironwake-server
                      PRIVATE ops swarm allocator CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
add_dependencies(programs ironwake-server)

# No tick runs this code, and it is most of the program, so it is built small for the container image's sake.
# Under a sanitizer it is not optimised, which halves the time that it takes to compile.
target_compile_options(ops PRIVATE $<IF:$<CONFIG:Release>,-Os,-O0>)
target_compile_options(ironwake-server PRIVATE $<IF:$<CONFIG:Release>,-Os,-O0>)
set_target_properties(ops ironwake-server PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
