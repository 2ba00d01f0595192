# Compiler settings for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  # Without these two, ccache stores nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

add_library(project_settings INTERFACE)
target_include_directories(project_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(project_settings INTERFACE
  -Wall -Wextra -Wconversion -Wshadow
  -Wno-missing-field-initializers # Designated initialisers leave the rest at their defaults on purpose.
  -ffp-contract=off               # Fused multiply-adds would make the simulation differ between builds.
  -fno-math-errno
  -pthread                        # Some libraries ask for it, and a precompiled header must agree with them.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>"
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # It takes the sources of a unity build for headers.
  $<$<BOOL:${IRONWAKE_WERROR}>:-Werror>)
