find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# ironwake_tests(NAME FOLDER lib...): one test program from a folder's sources.
function(ironwake_tests name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE project_settings GTest::gmock_main rapidcheck ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Property tests draw the same cases on every run.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

ironwake_module(test_support support PUBLIC host swarm)

add_subdirectory(server/nav)
if(IRONWAKE_CLIENT)
  add_subdirectory(client/render)
endif()
