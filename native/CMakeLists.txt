# One shared library holds the C API, which cffi binds, and the entry point that Godot loads.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB godot_sources CONFIGURE_DEPENDS godot/*.c)

add_library(wits SHARED ${core_sources} ${godot_sources})
target_include_directories(wits PUBLIC include PRIVATE src)
target_link_libraries(wits PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(wits PROPERTIES
  PREFIX lib
  C_STANDARD 11
  C_STANDARD_REQUIRED ON
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  COMPILE_WARNING_AS_ERROR ${WITS_WARNINGS_AS_ERRORS})

# Link-time optimization inlines the small calls between files that per-cell methods are made of.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_ipo OUTPUT ipo_problem)
  set_target_properties(wits PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${has_ipo})
endif()

# Fused or reordered arithmetic would make results differ between machines.
if(MSVC)
  target_compile_options(wits PRIVATE /W3 /fp:precise /utf-8 /experimental:c11atomics)
  target_compile_definitions(wits PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(wits PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion)
  # Clang also warns of exact conversions: to double, to bool, and of an enum's constants.
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    target_compile_options(wits PRIVATE -Wno-double-promotion -Wno-float-conversion
      -Wno-enum-float-conversion -Wno-bitwise-instead-of-logical)
  endif()
  target_link_libraries(wits PRIVATE m)
  # Methods share one signature, and their tables leave out the fields that do not apply.
  set_source_files_properties(${godot_sources} PROPERTIES
    COMPILE_OPTIONS "-Wno-unused-parameter;-Wno-missing-field-initializers")
endif()
