ironwake_module(fuzz_targets targets PUBLIC test_support PRIVATE client_match proto asio)
target_compile_definitions(fuzz_targets PRIVATE IRONWAKE_SOURCE="${PROJECT_SOURCE_DIR}")
ironwake_tests(fuzz_tests quick fuzz_targets)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(ironwake-fuzz main.cpp)
  target_link_options(ironwake-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(ironwake-fuzz OBJECT main.cpp) # Only Clang can link it, but every build checks it.
endif()
target_link_libraries(ironwake-fuzz PRIVATE fuzz_targets)
