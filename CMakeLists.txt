cmake_minimum_required(VERSION 3.25)
project(Ironwake VERSION 0.3.2 LANGUAGES CXX)

option(IRONWAKE_CLIENT "Build the game as well as the server" ON)
option(IRONWAKE_TESTS "Build the tests and benchmarks" OFF)
option(IRONWAKE_WERROR "Treat warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/libraries.cmake)
include(cmake/precompiled_headers.cmake)
include(cmake/modules.cmake)

# The two programs, without the tests.
add_custom_target(programs)

add_subdirectory(proto)
add_subdirectory(shared)
add_subdirectory(server)
if(IRONWAKE_CLIENT)
  add_subdirectory(client)
endif()
include(cmake/packages.cmake)
if(IRONWAKE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
