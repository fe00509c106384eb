# Turns the public headers into the cffi module WITS_DECLARATIONS, so that Python declares nothing.
set(include_dir ${CMAKE_CURRENT_LIST_DIR}/../include)
set(preprocessed ${CMAKE_CURRENT_BINARY_DIR}/wits.i)
set(WITS_DECLARATIONS ${CMAKE_CURRENT_BINARY_DIR}/_declarations.py)
file(GLOB public_headers CONFIGURE_DEPENDS ${include_dir}/wits/*.h)

if(MSVC)
  set(preprocess /nologo /P /EP /TC /Fi${preprocessed})
else()
  set(preprocess -E -P -o ${preprocessed})
endif()

add_custom_command(
  OUTPUT ${WITS_DECLARATIONS}
  COMMAND ${CMAKE_C_COMPILER} ${preprocess} -DWITS_DECLARATIONS_ONLY -I${include_dir}
    ${include_dir}/wits/wits.h
  COMMAND Python::Interpreter ${CMAKE_CURRENT_LIST_DIR}/write_declarations.py ${preprocessed}
    ${WITS_DECLARATIONS}
  DEPENDS ${public_headers} ${CMAKE_CURRENT_LIST_DIR}/write_declarations.py
  VERBATIM)
add_custom_target(declarations ALL DEPENDS ${WITS_DECLARATIONS})
