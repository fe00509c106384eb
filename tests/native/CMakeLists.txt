# Builds the library and its C tests with sanitizers, and with every warning as an error.
cmake_minimum_required(VERSION 3.24)
project(wits_tests C)

set(WITS_WARNINGS_AS_ERRORS ON)
if(NOT MSVC)
  add_compile_options(-O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
# The Python tests run the vector code, so these run the plain C that stands in for it.
add_compile_definitions(WITS_PORTABLE)
add_subdirectory(../../native native)

file(GLOB tests CONFIGURE_DEPENDS *_test.c)
foreach(test ${tests})
  cmake_path(GET test STEM name)
  add_executable(${name} ${test})
  target_link_libraries(${name} PRIVATE wits)
  set_target_properties(${name} PROPERTIES C_STANDARD 11 COMPILE_WARNING_AS_ERROR ON)
  target_compile_options(${name} PRIVATE $<$<NOT:$<C_COMPILER_ID:MSVC>>:-Wall -Wextra -Wshadow>)
endforeach()
