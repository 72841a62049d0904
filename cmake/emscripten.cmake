# The flags of the WebAssembly, and how it is compiled.
add_compile_options(-O2 -DNDEBUG -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)

# emcc is a script that takes longer to start than its Clang takes over most of our files. So that Clang
# compiles, with the flags that emcc would give it, and emcc only links.
execute_process(COMMAND "${CMAKE_C_COMPILER}" --cflags
  OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_C_COMPILER}" -v -E "${PROJECT_SOURCE_DIR}/core/include/nextuse.h"
  OUTPUT_QUIET ERROR_VARIABLE emcc_commands COMMAND_ERROR_IS_FATAL ANY)
if(NOT emcc_commands MATCHES "(\"[^\"]+\") -cc1 ")
  message(FATAL_ERROR "emcc did not name its Clang:\n${emcc_commands}")
endif()
string(REPLACE "<CMAKE_C_COMPILER>" "${CMAKE_MATCH_1} ${emcc_flags}"
  CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
