# ironwake_module(NAME FOLDER [PUBLIC lib...] [PRIVATE lib...])
# A static library of one folder's sources, which links only what that folder may use.
function(ironwake_module name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC project_settings ${ARGN})
endfunction()

# ironwake_embed(TARGET NAMESPACE FUNCTION BASE FILE...)
# Compiles files into TARGET, which gains `std::span<const EmbeddedFile> NAMESPACE::FUNCTION()`.
# Each file is named by its path from BASE, or by its bare name when it lies elsewhere.
function(ironwake_embed target namespace function base)
  set(blobs "")
  set(rows "")
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name ${base} ${path})
    if(name MATCHES "^\\.\\./")
      cmake_path(GET path FILENAME name)
    endif()
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n.popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${source})
endfunction()
