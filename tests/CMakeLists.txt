find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(yaml-cpp REQUIRED)
include(GoogleTest)

ironwake_precompile(test_headers <thread> <gmock/gmock.h>)
target_link_libraries(test_headers PRIVATE GTest::gmock_main)

# ironwake_tests(NAME FOLDER lib...): one test program from a folder's sources.
function(ironwake_tests name folder)
  add_executable(${name})
  ironwake_sources(${name} ${folder})
  set_target_properties(${name} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM test_headers)
  add_dependencies(${name} test_headers)
  target_link_libraries(${name} PRIVATE project_settings GTest::gmock_main rapidcheck ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>) # Their time is spent in the libraries.
  # Property tests draw the same cases on every run.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

ironwake_module(test_support support PUBLIC in_process net swarm PRIVATE asio)

ironwake_tests(shared_tests shared test_support proto PkgConfig::stb)
ironwake_tests(sim_tests server/sim test_support)
ironwake_tests(ai_tests server/ai test_support)
target_compile_definitions(ai_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
ironwake_tests(rooms_tests server/rooms test_support proto asio OpenSSL::Crypto spdlog::spdlog PkgConfig::stb)
target_compile_definitions(rooms_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
ironwake_tests(net_tests server/net test_support proto asio OpenSSL::Crypto spdlog::spdlog PkgConfig::stb)
ironwake_tests(cli_tests server/cli test_support nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE IRONWAKE_SERVER="$<TARGET_FILE:ironwake-server>")
target_sources(cli_tests PRIVATE e2e/process.cpp)
add_dependencies(cli_tests ironwake-server)
ironwake_tests(ops_tests server/ops ops test_support PkgConfig::httplib spdlog::spdlog)
target_sources(ops_tests PRIVATE e2e/process.cpp)
target_compile_definitions(ops_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}"
                                             IRONWAKE_SERVER="$<TARGET_FILE:ironwake-server>")
add_dependencies(ops_tests ironwake-server)
ironwake_tests(stored_tests stored/server test_support nlohmann_json::nlohmann_json PkgConfig::httplib)
target_sources(stored_tests PRIVATE e2e/process.cpp server/ops/server_process.cpp)
target_compile_definitions(stored_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}"
                                                IRONWAKE_SERVER="$<TARGET_FILE:ironwake-server>")
add_dependencies(stored_tests ironwake-server)
ironwake_tests(deploy_tests deploy files yaml-cpp)
target_compile_definitions(deploy_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
ironwake_tests(nav_tests server/nav nav)
ironwake_write_layers(${PROJECT_BINARY_DIR}/layers.txt)
add_test(NAME Layers.EachFolderIncludesOnlyThoseThatItLinks COMMAND tests/check-layers ${PROJECT_BINARY_DIR}/layers.txt
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Layers.OnlyThePlatformDependsOnTheSystem COMMAND tests/check-platform client
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(ironwake-bench)
ironwake_sources(ironwake-bench bench)
target_link_libraries(ironwake-bench
                      PRIVATE test_support allocator asio nlohmann_json::nlohmann_json CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(ironwake-bench PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
add_custom_target(benchmarks DEPENDS ironwake-bench)

if(IRONWAKE_CLIENT)
  add_subdirectory(client)
  add_subdirectory(e2e)
  add_subdirectory(fuzz)
  ironwake_tests(stored_player_tests stored/player app)
  target_compile_definitions(stored_player_tests PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
