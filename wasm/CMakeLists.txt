# Standalone modules, loaded by core.js. Emscripten's own JavaScript is larger, and 3.1.6's fails on Node 20.
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

# Emscripten 4.0.9 fails to link above -O1. The level here does not change how the C is compiled.
add_link_options(-O1 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sASSERTIONS=0)

# Its memory is small and fixed, so that it cannot take much.
add_executable(demangler demangler.c)
target_link_options(demangler PRIVATE -sDEFAULT_TO_CXX=1 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--strip-all)

add_link_options(
  -sDEFAULT_TO_CXX=0 -sTOTAL_STACK=1MB -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sEXPORTED_FUNCTIONS=_malloc,_free,_nu_close)

# Emscripten lets only those symbols stay undefined that a library of its own form declares.
set(imports host_write host_diagnose host_progress host_seconds host_out_of_memory host_demangle)
list(TRANSFORM imports APPEND ": function () {}")
list(JOIN imports ", " imports)
file(CONFIGURE OUTPUT imports.js CONTENT "mergeInto(LibraryManager.library, {${imports}});\n")
add_link_options("--js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js")

option(NEXTUSE_KEEP_NAMES "Keep the names of functions, for a profiler" OFF)
if(NEXTUSE_KEEP_NAMES)
  add_link_options(--profiling-funcs)
else()
  set(strip -Wl,--strip-all)
endif()

add_executable(nextuse exports.c)
target_link_libraries(nextuse PRIVATE core)
target_link_options(nextuse PRIVATE ${strip})
add_dependencies(nextuse demangler)
set_property(TARGET nextuse PROPERTY LINK_DEPENDS "${CMAKE_BINARY_DIR}/demangler.wasm")
find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(TARGET nextuse POST_BUILD
  COMMAND "${NODE}" "${PROJECT_SOURCE_DIR}/scripts/add-section.js"
          $<TARGET_FILE:nextuse> demangler $<TARGET_FILE:demangler>)

# For the embed, which must be small: the core again, compiled for size and with a shorter list of queries.
# It prints no floats, so it takes the variants of printf that know only integers.
set(for_size -Oz -flto -Dvsnprintf=vsniprintf -Dsprintf=siprintf)
add_libraries(small-libraries ${for_size})
add_executable(nextuse-embed exports.c no_floats.c ${core_sources})
target_compile_options(nextuse-embed PRIVATE ${for_size})
target_compile_definitions(nextuse-embed PRIVATE NEXTUSE_VIEWS_ONLY)
target_include_directories(nextuse-embed PRIVATE ../core ../core/include)
target_link_libraries(nextuse-embed PRIVATE small-libraries)
target_link_options(nextuse-embed PRIVATE -sMALLOC=emmalloc)
# What Emscripten would run at a higher level of linking. Nothing lies in the first 1,024 bytes of memory.
# It drops the names too, and needs the list of features that --strip-all would take.
target_link_options(nextuse-embed PRIVATE -sBINARYEN_EXTRA_PASSES=-Oz,--low-memory-unused,--zero-filled-memory)
