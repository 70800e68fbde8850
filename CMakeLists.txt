cmake_minimum_required(VERSION 3.25)
project(Perigee VERSION 0.1.0 DESCRIPTION "A co-op arcade shooter" LANGUAGES CXX)

option(PERIGEE_WINDOW "Build the game's window, which needs SFML" ON)
option(PERIGEE_TESTS "Build the tests and benchmarks" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Modules.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/Packaging.cmake)
if(PERIGEE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
