# Every message on the wire or on disk. Schemas import, and code includes, by the path from the root.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB schemas CONFIGURE_DEPENDS *.proto)
add_library(proto STATIC)
foreach(schema ${schemas})
  cmake_path(GET schema STEM name)
  add_custom_command(
    OUTPUT ${generated}/proto/${name}.pb.cc ${generated}/proto/${name}.pb.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --cpp_out ${generated} ${schema}
    DEPENDS ${schemas})
  target_sources(proto PRIVATE ${generated}/proto/${name}.pb.cc)
endforeach()
target_include_directories(proto SYSTEM PUBLIC ${generated})
target_compile_options(proto PRIVATE -w)
target_link_libraries(proto PUBLIC protobuf::libprotobuf-lite)
