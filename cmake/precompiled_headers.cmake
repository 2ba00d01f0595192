# Headers that nearly every unit reads are compiled once.

# In a precompiled header GCC forgets the pragmas with which std::string silences three false warnings. So a build
# whose warnings are errors does without, and keeps every warning.
if(IRONWAKE_WERROR)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(project_settings INTERFACE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()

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
