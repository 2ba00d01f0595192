add_subdirectory(nav)
ironwake_module(sim sim PUBLIC nav view)
ironwake_module(ai ai PUBLIC view)
ironwake_module(match match PUBLIC sim ai)
ironwake_module(record record PUBLIC match net PRIVATE proto asio spdlog::spdlog)
ironwake_module(host host PUBLIC record PRIVATE proto asio spdlog::spdlog)
target_link_options(host INTERFACE "-T${CMAKE_CURRENT_SOURCE_DIR}/host/tick.ld")
set_property(TARGET host PROPERTY INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host/tick.ld)
ironwake_module(ops ops PUBLIC host nlohmann_json::nlohmann_json
                PRIVATE asio spdlog::spdlog PkgConfig::httplib PkgConfig::prometheus)
ironwake_module(swarm swarm PUBLIC ai net)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(ironwake-server ${commands})
target_link_libraries(ironwake-server
                      PRIVATE ops swarm allocator CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
add_dependencies(programs ironwake-server)

# No tick runs this code, and it is most of the program, so it is built small for the container image's sake.
target_compile_options(ops PRIVATE $<$<CONFIG:Release>:-Os>)
target_compile_options(ironwake-server PRIVATE $<$<CONFIG:Release>:-Os>)
