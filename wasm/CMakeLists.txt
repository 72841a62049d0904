# Standalone modules, loaded by core.js. Emscripten's own JavaScript is larger, and 3.1.6's fails on Node 20.
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

# Emscripten 4.0.9 fails to link above -O1. The level here does not change how the C is compiled.
add_link_options(-O1 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sASSERTIONS=0)

# Its memory is small and fixed, so that it cannot take much.
add_executable(demangler demangler.c)
target_link_options(demangler PRIVATE -sDEFAULT_TO_CXX=1 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--strip-all)

add_executable(unpacker unpacker.c)
target_link_libraries(unpacker PRIVATE decompressors)
target_link_options(unpacker PRIVATE -sDEFAULT_TO_CXX=0 -sTOTAL_STACK=256KB -sINITIAL_MEMORY=2MB
  -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--strip-all)

add_link_options(
  -sDEFAULT_TO_CXX=0 -sTOTAL_STACK=1MB -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sEXPORTED_FUNCTIONS=_malloc,_free,_nu_close)

# Emscripten lets only those symbols stay undefined that a library of its own form declares.
set(imports host_write host_diagnose host_progress host_seconds host_out_of_memory host_demangle host_read_file)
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
find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
foreach(module demangler unpacker)
  add_dependencies(nextuse ${module})
  set_property(TARGET nextuse APPEND PROPERTY LINK_DEPENDS "${CMAKE_BINARY_DIR}/${module}.wasm")
  add_custom_command(TARGET nextuse POST_BUILD
    COMMAND "${NODE}" "${PROJECT_SOURCE_DIR}/scripts/add-section.js"
            $<TARGET_FILE:nextuse> ${module} $<TARGET_FILE:${module}>)
endforeach()
