set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_library(proto STATIC)
target_include_directories(proto SYSTEM PUBLIC ${generated})
target_link_libraries(proto PUBLIC protobuf::libprotobuf-lite)

foreach(name packets messages replay replay_format1)
  add_custom_command(
    OUTPUT ${generated}/proto/${name}.pb.cc ${generated}/proto/${name}.pb.h
    COMMAND protobuf::protoc --cpp_out=${generated} -I${PROJECT_SOURCE_DIR} proto/${name}.proto
    DEPENDS ${name}.proto messages.proto)
  target_sources(proto PRIVATE ${generated}/proto/${name}.pb.cc)
endforeach()
