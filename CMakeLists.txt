cmake_minimum_required(VERSION 3.21)
project(wits C)

option(WITS_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

add_subdirectory(native)

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  include(native/cmake/declarations.cmake)
  install(TARGETS wits LIBRARY DESTINATION wits/native RUNTIME DESTINATION wits/native)
  install(FILES ${WITS_DECLARATIONS} DESTINATION wits/native)

  # A wheel carries the addon, the demo, the models and, for `wits package`, the C sources. An
  # editable install uses the checkout's.
  if(NOT SKBUILD_STATE STREQUAL "editable")
    install(FILES LICENSE THIRD-PARTY-NOTICES.md DESTINATION wits/bundled)
    install(DIRECTORY addons exported_models native DESTINATION wits/bundled
      PATTERN __pycache__ EXCLUDE)
    install(DIRECTORY benchmarks godot_project DESTINATION wits/bundled
      REGEX "godot_project/(\\.godot|addons|models|export_presets\\.cfg)$" EXCLUDE)
  endif()
endif()
