# Headers that nearly every unit reads are compiled once. The linter does without them, so a missing include still shows.

# ironwake_precompile(NAME HEADER...)
function(ironwake_precompile name)
  file(CONFIGURE OUTPUT ${name}.cxx CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cxx)
  target_link_libraries(${name} PRIVATE project_settings fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <numbers> <optional>
    <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

ironwake_precompile(common_headers)
