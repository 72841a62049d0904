# Builds the core as WebAssembly (under emcmake) or natively. `npm run build` drives it.
cmake_minimum_required(VERSION 3.20)
project(nextuse C)

set(NEXTUSE_CHECKS "" CACHE STRING "For a native build: empty, sanitize, coverage or fuzz")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
else()
  include(cmake/checks.cmake)
endif()

include(cmake/libraries.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wno-missing-field-initializers)
if(DEFINED ENV{CI})
  add_compile_options(-Werror)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.c)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC core/include PRIVATE core)
target_link_libraries(core PRIVATE libraries)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(tests/native)
endif()
